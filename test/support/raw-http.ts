import { once } from "node:events";
import { connect } from "node:net";

function framed(body, chunked) {
  if (!chunked) return body;
  return Buffer.concat([Buffer.from(`${body.length.toString(16)}\r\n`), body, Buffer.from("\r\n0\r\n\r\n")]);
}

function unchunked(bytes) {
  const parts = [];
  for (let at = 0; ; ) {
    const lineEnd = bytes.indexOf("\r\n", at);
    if (lineEnd === -1) return null;
    const size = Number.parseInt(bytes.toString("latin1", at, lineEnd), 16);
    if (size === 0) return Buffer.concat(parts);
    parts.push(bytes.subarray(lineEnd + 2, lineEnd + 2 + size));
    at = lineEnd + size + 4;
  }
}

/** The answer in these bytes, or null while some of it is still to come. */
function answerIn(bytes) {
  const headEnd = bytes.indexOf("\r\n\r\n");
  if (headEnd === -1) return null;
  const [statusLine, ...lines] = bytes.toString("latin1", 0, headEnd).split("\r\n");
  const headers = new Headers(lines.map((line) => /^([^:]+): ?(.*)$/.exec(line).slice(1)));
  const rest = bytes.subarray(headEnd + 4);
  const body = headers.has("transfer-encoding") ? unchunked(rest) : rest;
  if (!body || body.length < Number(headers.get("content-length"))) return null;
  return { status: Number(statusLine.split(" ")[1]), headers, text: body.toString() };
}

/**
 * One request with exactly this path and these headers, which `fetch` would not allow. Like Python's http.client, it reads nothing
 * until it has written everything. With `missing`, it hangs up that many bytes early and resolves to null.
 */
export async function rawRequest(url, { method = "GET", headers = {}, body = "", chunked = false, missing = 0 } = {}) {
  const { host, port, origin } = new URL(url);
  const bytes = Buffer.from(body);
  const length = chunked ? { "transfer-encoding": "chunked" } : { "content-length": bytes.length };
  const lines = Object.entries({ host, ...length, ...headers }).map(([name, value]) => `${name}: ${value}\r\n`);
  const head = Buffer.from(`${method} ${url.slice(origin.length)} HTTP/1.1\r\n${lines.join("")}\r\n`);
  const whole = Buffer.concat([head, framed(bytes, chunked)]);

  const socket = connect(Number(port), "127.0.0.1");
  try {
    await new Promise((resolve, reject) => {
      socket.on("error", reject);
      socket.write(whole.subarray(0, whole.length - missing), (error) => (error ? reject(error) : resolve()));
    });
    if (missing > 0) return await once(socket.resume().end(), "close").then(() => null);

    let received = Buffer.alloc(0);
    for await (const chunk of socket) {
      received = Buffer.concat([received, chunk]);
      const answer = answerIn(received);
      if (answer) return answer;
    }
    throw new Error("The server hung up without a whole answer.");
  } finally {
    socket.destroy();
  }
}
