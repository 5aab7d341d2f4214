import { type Expression, type ExpressionBuilder, type SqlBool, sql } from "kysely";
import type { Call } from "../approvals/call.ts";
import type { Lane } from "../approvals/lanes.ts";
import { UNCONFIRMED_AFTER } from "../approvals/states.ts";
import { later } from "../text/duration.ts";
import { selectEach } from "./batches.ts";
import { callOf } from "./calls.ts";
import { searchable } from "./projections/content-uses.ts";
import type { Reader } from "./store.ts";
import type { Tables } from "./tables.ts";

type Where = ExpressionBuilder<Tables, "calls">;

type LaneQuery = {
  holds: (where: Where, now: string) => Expression<SqlBool>;
  /** The time that orders the lane. */
  time: "since" | "late_receipt_at" | "check_at" | "reply_at" | "expires_at";
  newestFirst?: true;
};

const isUnconfirmed = (where: Where, now: string) =>
  where("state", "=", "claimed").and("since", "<=", later(now, -UNCONFIRMED_AFTER));

const isUnset = (where: Where, column: LaneQuery["time"], now: string) =>
  where(column, "is", null).or(column, ">", now);

// Each lane leaves out what an earlier one shows, and each is served by an index that holds little else.
const LANE_QUERIES: Record<Lane, LaneQuery> = {
  unconfirmed: { time: "since", holds: isUnconfirmed },
  late: {
    time: "late_receipt_at",
    holds: (where) => where("late_receipt_at", "is not", null).and("turn", "!=", "operator"),
  },
  decisions: { time: "since", holds: (where) => where("turn", "=", "operator") },
  checks: {
    time: "check_at",
    holds: (where, now) =>
      where("check_at", "<=", now).and("turn", "!=", "operator").and("late_receipt_at", "is", null),
  },
  replies: {
    time: "reply_at",
    holds: (where, now) => where("reply_at", "is not", null).and(isUnset(where, "check_at", now)),
  },
  cleared: { time: "expires_at", holds: (where, now) => where("expires_at", ">", now) },
  agents: {
    time: "since",
    newestFirst: true,
    holds: (where, now) =>
      where("turn", "=", "agent")
        .and(where("expires_at", "is", null).or("expires_at", "<=", now))
        .and(where.not(isUnconfirmed(where, now))),
  },
};

export type InboxFilter = { agent?: string | undefined; search?: string | undefined };

const likePattern = (word: string): string => `%${word.replace(/[\\%_]/g, "\\$&")}%`;

function selectLane({ db }: Reader, lane: Lane, { agent, search = "" }: InboxFilter, now: string) {
  let query = db.selectFrom("calls").where((where) => LANE_QUERIES[lane].holds(where, now));
  // Joined to nothing, so that the lane's own index is used and not the agent's, which holds all of its history.
  if (agent !== undefined) query = query.where(sql`agent || ''`, "=", agent);
  for (const word of searchable(search).split(/\s+/).filter(Boolean).slice(0, 10)) {
    const haystack = sql`(select haystack from call_texts where call_id = calls.id)`;
    query = query.where(sql<SqlBool>`${haystack} like ${likePattern(word)} escape '\\'`);
  }
  return query;
}

export async function countLane(reader: Reader, lane: Lane, filter: InboxFilter, now: string): Promise<number> {
  const query = selectLane(reader, lane, filter, now).select(({ fn }) => fn.countAll<number>().as("count"));
  return (await query.executeTakeFirstOrThrow()).count;
}

export type LaneEntry = { call: Call; time: string };

export async function readLane(
  reader: Reader,
  lane: Lane,
  { offset = 0, limit, ...filter }: InboxFilter & { offset?: number; limit: number },
  now: string,
): Promise<LaneEntry[]> {
  const { time, newestFirst } = LANE_QUERIES[lane];
  const direction = newestFirst ? "desc" : "asc";
  const rows = await selectLane(reader, lane, filter, now)
    .select(["record", sql.ref<string>(time).as("time")])
    .orderBy(time, direction)
    .orderBy("seq", direction)
    .limit(limit)
    .offset(offset)
    .execute();
  return rows.map((row) => ({ call: callOf(row), time: row.time }));
}

/** The first words of each call's subject or text. */
export async function loadPreviews({ db }: Reader, calls: string[]): Promise<Map<string, string>> {
  const rows = await selectEach(calls, (batch) =>
    db.selectFrom("call_texts").select(["call_id", "preview"]).where("call_id", "in", batch).execute(),
  );
  return new Map(rows.map((row) => [row.call_id, JSON.parse(row.preview)]));
}

/** How many calls of each plan wait on an operator. Plans with none are left out. */
export async function waitingByPlan({ db }: Reader, plans: string[], now: string): Promise<Map<string, number>> {
  const rows = await selectEach(plans, (batch) =>
    db
      .selectFrom("calls")
      .select(({ fn }) => ["plan_id", fn.countAll<number>().as("count")])
      .where("plan_id", "in", batch)
      .where((where) => where(sql`turn || ''`, "=", "operator").or(isUnconfirmed(where, now)).or("check_at", "<=", now))
      .groupBy("plan_id")
      .execute(),
  );
  return new Map(rows.map((row) => [row.plan_id, row.count]));
}
