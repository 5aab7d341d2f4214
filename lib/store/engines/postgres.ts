import { Kysely, PostgresDialect, type PostgresPool, type PostgresPoolClient, sql } from "kysely";
import type pg from "pg";
import { GatebookError, systemCode } from "../../errors.ts";
import type { Tables } from "../tables.ts";
import type { Engine } from "./engine.ts";

const WRITER_LOCK = 0x6761_7465;
const CHANNEL = "gatebook_changes";
const EVERY_CALL = "*";
// A notice holds 8,000 bytes at most.
const CALLS_PER_NOTICE = 200;
const RETRY_MS = 500;

/** Connection, authorisation, resource and shutdown faults, by SQLSTATE class. The address holds a password, so it is never repeated. */
function explainFault(error: unknown): unknown {
  const code = systemCode(error);
  const isSqlState = code !== undefined && /^[\dA-Z]{2}\d|^\d/.test(code);
  if (isSqlState && !/^(?:08|25006|28|3D|42501|53|55P03|57|58)/.test(code)) return error;
  const reason = isSqlState ? (error as Error).message : (code ?? "the connection was lost");
  const next = "Check the database and GATEBOOK_DATABASE_URL, then look at the call before you try again.";
  return new GatebookError("unavailable", `PostgreSQL cannot be used (${reason}). ${next}`, { cause: error });
}

const rethrow = (error: unknown): never => {
  throw explainFault(error);
};

function forKysely(pool: pg.Pool): PostgresPool {
  const connect = async () => {
    const client = await pool.connect().catch(rethrow);
    const query = (text: string, values: unknown[]) => client.query(text, values).catch(rethrow);
    return { query, release: () => client.release() } as unknown as PostgresPoolClient;
  };
  return { connect, end: () => pool.end() };
}

/** Keeps one connection listening. Notices sent while it was down are lost, so each start counts as a change to all. */
function keepListening(connect: () => pg.Client, onChange: (calls: string[] | null) => void) {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let stopped = false;

  async function start(): Promise<void> {
    client = connect();
    client.on("error", () => {});
    client.on("notification", ({ payload = "" }) => onChange(payload === EVERY_CALL ? null : payload.split(",")));
    client.once("end", () => {
      if (!stopped) retry = setTimeout(start, RETRY_MS);
    });
    try {
      await client.connect();
      await client.query(`listen ${CHANNEL}`);
      onChange(null);
    } catch {
      await client.end();
    }
  }

  const stop = () => {
    stopped = true;
    clearTimeout(retry);
    return client.end();
  };
  return { started: start(), stop };
}

export async function openPostgres(connectionString: string): Promise<Engine> {
  const { Client, Pool, types } = (await import(/* turbopackIgnore: true */ "pg")).default;
  // Counts and sums come as text by default.
  for (const type of [types.builtins.INT8, types.builtins.NUMERIC]) types.setTypeParser(type, Number);

  const config = { connectionString, connectionTimeoutMillis: 5000, keepAlive: true, application_name: "gatebook" };
  const pool = new Pool(config);
  // A dropped connection fails the query that was using it. Unheard, its event would also end the process.
  pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));

  const db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool: forKysely(pool) }) });
  let listener: ReturnType<typeof keepListening> | undefined;
  return {
    name: "postgres",
    db,
    async lock(transaction) {
      await sql`select pg_advisory_xact_lock(${WRITER_LOCK})`.execute(transaction);
    },
    async announce(transaction, calls) {
      const payload = calls.length > CALLS_PER_NOTICE ? EVERY_CALL : calls.join(",");
      await sql`select pg_notify(${CHANNEL}, ${payload})`.execute(transaction);
    },
    listen(onChange) {
      listener = keepListening(() => new Client(config), onChange);
      return listener.started;
    },
    async close() {
      await Promise.all([listener?.stop(), db.destroy()]);
    },
  };
}
