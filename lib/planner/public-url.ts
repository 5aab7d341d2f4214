import ipaddr from "ipaddr.js";

const PRIVATE_NAME = /(?:^|\.)(?:localhost|local|localdomain|internal|lan|home\.arpa)$/;
const HOST_LABEL = /^[a-z\d_-]{1,63}$/;

/** True only for a public unicast address. An IPv4 address inside an IPv6 one is judged as itself. */
export function isPublicAddress(ip: string): boolean {
  // ipaddr.js reads the obsolete form ::1.2.3.4 as ::ffff:1.2.3.4, which is another address.
  if (!ipaddr.isValid(ip) || /^::\d+\./.test(ip)) return false;
  const address = ipaddr.process(ip);
  // All public IPv6 lies in 2000::/3, but ipaddr.js calls unassigned space unicast too.
  const assigned = address.kind() === "ipv4" || address.match(ipaddr.parseCIDR("2000::/3"));
  return assigned && address.range() === "unicast";
}

/** `hostname` is as the URL parser leaves it: lower case, punycode, and every spelling of an address made plain. */
function hostProblem(hostname: string): string | null {
  if (hostname.startsWith("[") || /^[\d.]+$/.test(hostname)) {
    return isPublicAddress(hostname.replace(/[[\]]/g, "")) ? null : "must not point at a private or reserved address";
  }
  const name = hostname.replace(/\.$/, "");
  const labels = name.split(".");
  if (!labels.every((label) => HOST_LABEL.test(label))) return "must have a valid host name";
  return labels.length === 1 || PRIVATE_NAME.test(name) ? "must have a public host name, not a local one" : null;
}

function parse(url: string): URL | null {
  try {
    return new URL(url);
  } catch {
    return null;
  }
}

/** Why a URL is not public https, worded to follow a field's name, or null. It looks nothing up and repeats nothing. */
export function publicUrlProblem(url: string): string | null {
  // The parser drops or mends all of these, so they are looked for in the text as written.
  if (/[\s\\\p{C}\p{Default_Ignorable_Code_Point}]/u.test(url)) {
    return "must not hold spaces, backslashes or control characters";
  }
  const authority = /^https:\/\/([^/?#]+)/i.exec(url)?.[1];
  if (authority === undefined) return "must start with https:// and a host name";
  if (authority.includes("@")) return "must not hold a user name or password";
  if (url.includes("?") || url.includes("#")) return "must not have a query or a fragment";

  // No real host is this long, and punycode takes quadratic time.
  const parsed = authority.length > 260 ? null : parse(url);
  if (!parsed) return "must be a valid URL";
  return parsed.port === "" ? hostProblem(parsed.hostname) : "must use the default https port";
}
