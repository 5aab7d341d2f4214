import { EventEmitter } from "node:events";
import { join } from "node:path";
import { prepareHome } from "../host/prepare-home.ts";
import type { Db, Engine } from "./engines/engine.ts";
import { openPostgres } from "./engines/postgres.ts";
import { openSqlite } from "./engines/sqlite.ts";
import { migrate } from "./migrations/index.ts";

/** What every query takes: the store itself, or a transaction. Inside a transaction, reading the store would hang. */
export type Reader = { db: Db; engine: Engine["name"] };

export type Transaction = Reader & { changedCalls: Set<string> };

export type Store = Reader & {
  id: string;
  /** Runs `work` as the only writer. It resolves once the commit is durable. */
  write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T>;
  /** Calls `listener` after each commit that may have changed the call. Returns how to stop. */
  watch(call: string, listener: () => void): () => void;
  /** Lets `watch` hear other servers' commits too. */
  listen(): Promise<void>;
  close(): Promise<void>;
};

export type StoreLocation = { home: string; databaseUrl?: string | undefined };

export const storeFile = (home: string): string => join(home, "gatebook.db");

async function storeOn(engine: Engine): Promise<Store> {
  const watchers = new EventEmitter().setMaxListeners(0);
  const wake = (calls: string[] | null) => {
    for (const call of calls ?? watchers.eventNames()) watchers.emit(call);
  };

  async function write<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
    const changedCalls = new Set<string>();
    const result = await engine.db.transaction().execute(async (db) => {
      await engine.lock(db);
      const value = await work({ db, engine: engine.name, changedCalls });
      if (changedCalls.size > 0) await engine.announce(db, [...changedCalls]);
      return value;
    });
    wake([...changedCalls]);
    return result;
  }

  const { value: id } = await write(async ({ db }) => {
    await migrate(db, engine.name);
    return db.selectFrom("facts").select("value").where("name", "=", "store_id").executeTakeFirstOrThrow();
  });

  return {
    id,
    db: engine.db,
    engine: engine.name,
    write,
    watch(call, listener) {
      watchers.on(call, listener);
      return () => watchers.off(call, listener);
    },
    listen: () => engine.listen(wake),
    close: engine.close,
  };
}

/** Opens the store, creating it or bringing it up to date if need be. */
export async function openStore({ home, databaseUrl }: StoreLocation): Promise<Store> {
  if (!databaseUrl) prepareHome(home, storeFile(home));
  const engine = await (databaseUrl ? openPostgres(databaseUrl) : openSqlite(storeFile(home)));
  try {
    return await storeOn(engine);
  } catch (error) {
    await engine.close();
    throw error;
  }
}
