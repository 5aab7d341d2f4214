import type { CatalogCommand, ConnectorId } from "./types.ts";

type Write = { id: ConnectorId; kind: string; channel: string; label: string };

/** The command that plans one write, for the operator to approve. */
export function planWrite(gatebook: string, { id, kind, channel, label }: Write): CatalogCommand {
  const command = [
    `${gatebook} value-connectors plan --connector-id ${id} --connector-kind ${kind} --channel '${channel}'`,
    "--stage external_write_request --external-write-requested --sender-identity '<sender>' --target-ref '<target>'",
    "--money-metric '<money-metric>' --success-metric '<success-metric>' --kill-condition '<kill-condition>'",
    "--format json",
  ].join(" ");
  return { label, command };
}
