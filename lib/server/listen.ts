import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { GatebookError, systemCode } from "../errors.ts";

export const LOOPBACK = "127.0.0.1";

/** Binds the server, and returns its port. */
export async function listen(server: Server, host: string, port: number): Promise<number> {
  try {
    await once(server.listen(port, host), "listening");
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    const code = systemCode(cause);
    const message =
      code === "EADDRINUSE"
        ? `Port ${port} is in use. Stop the program that has it, or choose another with --port or PORT.`
        : `Gatebook cannot listen on ${host}, port ${port} (${code}). Choose another with --host or --port.`;
    throw new GatebookError("unavailable", message, { cause });
  }
}
