import { once } from "node:events";
import { connect, createServer } from "node:net";
import { onTestFinished } from "vitest";

/** A loopback TCP relay in front of a test database, which a test can cut and mend. */
export async function relayTo(databaseUrl) {
  const url = new URL(databaseUrl);
  const upstream = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set();
  const server = createServer((near) => {
    const far = connect(upstream);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      from.on("error", () => {}).on("close", () => to.destroy());
      from.pipe(to);
    }
  });
  const listen = (port) => once(server.listen(port, "127.0.0.1"), "listening");
  function cut() {
    server.close();
    for (const socket of sockets) socket.destroy();
  }

  await listen(0);
  onTestFinished(cut);
  url.host = `127.0.0.1:${server.address().port}`;
  // A server that trusts loopback ignores it, and tests can still look for it in messages.
  url.password ||= "demo-only-password";
  return { url: url.href, password: url.password, cut, mend: () => listen(Number(url.port)) };
}
