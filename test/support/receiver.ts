import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { Webhook } from "standardwebhooks";

export const PATH_SECRET = "SECRET-PART-OF-THE-ADDRESS";

/** A webhook receiver on loopback. `notices` holds what the reference library verified, and `forged` what it did not. */
export async function startReceiver() {
  const secret = `whsec_${randomBytes(32).toString("base64")}`;
  const server = createServer(async (request, response) => {
    const { headers, url } = request;
    const body = await text(request);
    try {
      receiver.notices.push({ ...new Webhook(secret).verify(body, headers), id: headers["webhook-id"], body, url });
    } catch {
      receiver.forged.push(body);
      return response.writeHead(401).end();
    }
    receiver.answer(response);
  });
  const listen = (port) => once(server.listen(port, "127.0.0.1"), "listening");
  await listen(0);
  const { port } = server.address();

  const receiver = {
    env: { GATEBOOK_WEBHOOK_URL: `http://127.0.0.1:${port}/${PATH_SECRET}`, GATEBOOK_WEBHOOK_SECRET: secret },
    notices: [],
    forged: [],
    answer: (response) => response.writeHead(204).end(),
    answerWith(status, headers = {}) {
      receiver.answer = (response) => response.writeHead(status, headers).end();
    },
    summaries: () => receiver.notices.map(({ data }) => data.summary),
    /** On the same port. */
    start: () => listen(port),
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
  return receiver;
}
