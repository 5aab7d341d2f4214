import fc from "fast-check";
import { expect, test } from "vitest";
import { isPublicAddress, publicUrlProblem } from "./public-url.ts";

// These are only ever parsed. Nothing here opens a connection or looks up a name.
const words = (text) => text.trim().split(/\s+/);

test.each(
  words(`https://example.com https://example.com:443/a/b.c HTTPS://Example.COM./ https://example.com/@acme_example
    https://bücher.example/größe https://local.example.com https://plan.example/a%20b https://milan.example
    https://8.8.8.8/ https://[2606:4700::1111]/`),
)("%s is public", (url) => expect(publicUrlProblem(url)).toBeNull());

const REFUSED = {
  "start with https": words(
    "http://example.com example.com //example.com https:example.com https:///example.com javascript:1",
  ),
  "user name": words("https://me@example.com https://me:pw@example.com https://@example.com"),
  "query or a fragment": words("https://example.com/?a=1 https://example.com/? https://example.com#"),
  port: words("https://example.com:8443/ https://example.com:80/ https://example.com:0/"),
  "control characters": [
    " https://example.com",
    "https://exa\tmple.com",
    "https://example.com\\a",
    "https://example.com/\u202E",
    "https://exam\u00ADple.com",
  ],
  "private or reserved":
    words(`127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 127.0.0.1. %31%32%37.1 １２７。１ 0 10.0.0.1
    172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 [::] [::1]
    [::ffff:127.0.0.1] [::ffff:a00:1] [::8.8.8.8] [fe80::1] [fec0::1] [fd00::1] [ff02::1] [64:ff9b::a00:1] [2002:7f00:1::]
    [2001::1] [2001:db8::1] [3fff::1] [4000::1]`).map((host) => `https://${host}/`),
  "local one":
    words(`intranet intranet. LOCALHOST a.localhost a.localhost. a.local a.localdomain a.b.internal a.lan home.arpa
    a.home.arpa a.ｌｏｃａｌ a%2Elocal`).map((host) => `https://${host}/`),
  valid: words(
    "https://a.local../ https://.example.com https://a!b.com https://256.1.1.1 https://[::1 https://a.com:x",
  ),
};

test.each(Object.entries(REFUSED).flatMap(([reason, urls]) => urls.map((url) => [url, reason])))(
  "%j is refused: %s",
  (url, reason) => expect(publicUrlProblem(url)).toContain(reason),
);

test("isPublicAddress judges what a socket reports", () => {
  expect(words("8.8.8.8 ::ffff:8.8.8.8 2606:4700::1111").filter((ip) => !isPublicAddress(ip))).toEqual([]);
  expect(["", "example.com", "::8.8.8.8", "::ffff:10.0.0.1", "fe80::1%eth0"].filter(isPublicAddress)).toEqual([]);
});

test("no spelling of a private IPv4 address passes", () => {
  const byte = fc.nat(255);
  const network = fc.constantFrom([10, 9], [127, 0], [172, 31], [192, 168], [169, 254], [100, 127], [0, 1]);
  const spell = fc.constantFrom(
    String,
    (n) => `0x${n.toString(16)}`,
    (n) => `0${n.toString(8)}`,
  );
  const property = fc.property(network, byte, byte, spell, ([a, b], c, d, as) => {
    const low = c * 256 + d;
    const groupings = [[a, b, c, d], [a, b, low], [a, b * 65536 + low], [(a * 256 + b) * 65536 + low]];
    for (const host of [
      ...groupings.map((parts) => parts.map((n) => as(n)).join(".")),
      `[::ffff:${a}.${b}.${c}.${d}]`,
    ]) {
      expect(publicUrlProblem(`https://${host}/`)).toContain("private or reserved");
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("whatever passes is plain https to the URL parser too", () => {
  const unit = fc.constantFrom(..."./:@?#[]%\\ 01。", "example", ".com", ".com", "local", "0x7f", "443", "%2e", "::");
  let passed = 0;
  const property = fc.property(fc.string({ unit, maxLength: 6 }), (rest) => {
    const url = `https://a${rest}`;
    if (publicUrlProblem(url) !== null) return;
    passed++;
    expect(new URL(url)).toMatchObject({
      protocol: "https:",
      username: "",
      password: "",
      port: "",
      search: "",
      hash: "",
    });
    expect(new URL(url).hostname).toMatch(/[^.]\.(?!local\.?$)[^.]/);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
  expect(passed).toBeGreaterThan(50);
});

test.each(["a", "a.", "1", "ü", ":", "%", "["])("refuses a host of a million %j", (unit) => {
  expect(publicUrlProblem(`https://${unit.repeat(1e6)}/`)).toBe("must be a valid URL");
});
