import * as z from "zod";
import { type Operator, SYSTEM } from "../../approvals/actor.ts";
import { append } from "../../store/append.ts";
import { listOperators, type OperatorRow } from "../../store/operators.ts";
import type { Reader, Transaction } from "../../store/store.ts";
import { requiredText } from "../../text/fields.ts";
import { refusal } from "../../text/issues.ts";
import { parseInput } from "../../text/parse.ts";
import { type Context, type Desk, requireOperator, stampOf } from "../context.ts";
import { newId } from "../ids.ts";

export const operatorNameSchema = z.object({
  name: requiredText(60)
    .trim()
    .regex(/^\P{C}*$/u, "must hold no hidden characters"),
});

export const activeOperators = async (reader: Reader): Promise<OperatorRow[]> =>
  (await listOperators(reader)).filter(({ removed_at }) => removed_at === null);

/** Decisions are shown by name, so no two operators share one. */
export async function requireFreeName(reader: Reader, name: string, self?: string): Promise<void> {
  const others = (await activeOperators(reader)).filter(({ id }) => id !== self);
  if (others.some((other) => other.name.toLowerCase() === name.toLowerCase())) {
    throw refusal("the operator", [{ path: "name", message: "belongs to another operator" }]);
  }
}

/** The longest-serving operator. A new store gets its first one here, under `defaultName`. */
export async function firstOperator(transaction: Transaction, desk: Desk, defaultName: string): Promise<Operator> {
  const [first] = await activeOperators(transaction);
  if (first) return { kind: "operator", id: first.id, name: first.name };

  const id = newId("operator");
  await append(transaction, { at: desk.now(), actor: SYSTEM }, [
    { type: "operator_added", operator: id, name: defaultName },
  ]);
  return { kind: "operator", id, name: defaultName };
}

export async function renameOperator(context: Context, input: unknown): Promise<void> {
  const { id, name: current } = requireOperator(context);
  const { name } = parseInput(operatorNameSchema, input, "the name");
  if (name === current) return;
  await context.store.write(async (transaction) => {
    await requireFreeName(transaction, name, id);
    await append(transaction, stampOf(context), [{ type: "operator_renamed", operator: id, name }]);
  });
}
