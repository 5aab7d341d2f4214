import type { ConnectorKind } from "../../planner/vocabulary.ts";
import type { CatalogCommand, ConnectorId } from "./types.ts";

type Write = { kind: ConnectorKind; channel: string };

const WRITES = {
  social_browser_x: { kind: "browser_social_channel", channel: "X public post" },
  botmail_identity: { kind: "botmail_identity", channel: "email" },
  community_channel: { kind: "community_channel", channel: "forum reply" },
} satisfies Partial<Record<ConnectorId, Write>>;

/** How a plan names a write through this connector, if it is one that writes. */
export const writeThrough = (connector: string | undefined): Write | undefined =>
  Object.entries(WRITES).find(([id]) => id === connector)?.[1];

/** The command that plans one write, for the operator to approve. */
export function planWrite(gatebook: string, id: keyof typeof WRITES, label: string): CatalogCommand {
  const { kind, channel } = WRITES[id];
  const command = [
    `${gatebook} value-connectors plan --connector-id ${id} --connector-kind ${kind} --channel '${channel}'`,
    "--stage external_write_request --external-write-requested --sender-identity '<sender>' --target-ref '<target>'",
    "--money-metric '<money-metric>' --success-metric '<success-metric>' --kill-condition '<kill-condition>'",
    "--format json",
  ].join(" ");
  return { label, command };
}
