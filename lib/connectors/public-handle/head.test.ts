import { once } from "node:events";
import { createServer, request, type Server, type ServerResponse } from "node:http";
import { afterEach, beforeEach, expect, it } from "vitest";
import { INTERNET, sendHead } from "./head.ts";
import { handlePacket, parseHandle } from "./observe.ts";

const PROFILE = new URL("https://social.example/acme_example");
const LOOPBACK = { address: "127.0.0.1", family: 4 };

let server: Server;
let seen = [];
let respond: (response: ServerResponse) => void;
beforeEach(async () => {
  seen = [];
  respond = (response) => response.writeHead(200, { "content-type": "text/html" }).end();
  server = createServer(({ method, url, headers }, response) => {
    seen.push({ method, url, headers });
    respond(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
});
afterEach(() => {
  server.closeAllConnections();
  server.close();
});

/** Every name leads to this test's own server, over plain http. */
const head = (overrides, timeoutMs = 30_000) =>
  sendHead(PROFILE, timeoutMs, {
    addressesOf: async () => [LOOPBACK],
    mayConnectTo: (address) => address === LOOPBACK.address,
    request: (url, options) => request(`http://${url.host}:${server.address().port}${url.pathname}`, options),
    ...overrides,
  });
const packetOf = (result) => handlePacket(parseHandle({ url: PROFILE.href, source_item_id: "acme" }), result);

it("sends one bare HEAD request and records the answer", async () => {
  expect(packetOf(await head())).toMatchObject({
    ok: true,
    external_read_kind: "http_head",
    observation: { http_method: "HEAD", http_status: 200, content_type: "text/html", redirect_location: null },
  });
  expect(seen).toMatchObject([{ method: "HEAD", url: "/acme_example" }]);
  expect(Object.keys(seen[0].headers).sort()).toEqual(["connection", "host", "user-agent"]);
});

it("records a redirect without its query, and does not follow it", async () => {
  respond = (response) => response.writeHead(302, { location: "/login?session=abc#top" }).end();
  expect(await head()).toMatchObject({ status: 302, redirect_location: "https://social.example/login" });
  expect(seen).toHaveLength(1);
});

it("sends nothing when the name resolves to a private address", async () => {
  const result = await head({ mayConnectTo: INTERNET.mayConnectTo });
  expect(packetOf(result)).toMatchObject({ ok: false, read_error: expect.stringMatching(/private or reserved/) });
  expect(seen).toEqual([]);
});

it("sends nothing when any one of the name's addresses is refused", async () => {
  expect((await head({ addressesOf: async () => [LOOPBACK, { address: "::1", family: 6 }] })).ok).toBe(false);
  expect(seen).toEqual([]);
});

it("says when the name is unknown, the host is silent or it hangs up", async () => {
  const unknown = () => Promise.reject(Object.assign(new Error(), { code: "ENOTFOUND" }));
  expect((await head({ addressesOf: unknown })).error).toMatch(/not found/);
  respond = () => {};
  expect((await head({}, 200)).error).toMatch(/did not answer in time/);
  respond = (response) => response.destroy();
  expect((await head()).error).toMatch(/ECONNRESET/);
});
