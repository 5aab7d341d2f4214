import type { Migration } from "./migration.ts";

const COLUMNS = ["connector_id", "agent", "value_axis", "proposed_at"];

export const amountCells: Migration = {
  name: "amount-cells",
  statements: () => [
    ...COLUMNS.map((column) => `alter table amounts add column ${column} text not null default ''`),
    `update amounts set (${COLUMNS}) = (select ${COLUMNS} from calls where calls.id = amounts.call_id)`,
    "create index amounts_for_outcomes on amounts (connector_id, agent, value_axis, unit, proposed_at, call_id, amount)",
  ],
};
