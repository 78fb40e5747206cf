import { type Kysely, PostgresAdapter, sql } from "kysely";
import { storable } from "./rows.js";

export type Engine = "sqlite" | "postgres";

export function engineOf<Tables>(database: Kysely<Tables>): Engine {
  return database.getExecutor().adapter instanceof PostgresAdapter ? "postgres" : "sqlite";
}

/** Kysely's own listing spans every schema of a PostgreSQL database, other programs' too. */
export async function tableNames<Tables>(database: Kysely<Tables>): Promise<string[]> {
  const query =
    engineOf(database) === "postgres"
      ? sql<{ name: string }>`select tablename as name from pg_tables where schemaname = current_schema()`
      : sql<{ name: string }>`select name from sqlite_master where type = 'table' and name not like 'sqlite_%'`;
  return (await query.execute(database)).rows.map(({ name }) => name).sort();
}

/**
 * Makes transactions that write any of the same keys take turns, in one order, so that they cannot deadlock.
 * Keys share 256 locks, as PostgreSQL holds only some thousands at once. SQLite's writers take turns anyway.
 */
export async function lockKeys<Tables>(transaction: Kysely<Tables>, keys: readonly string[]): Promise<void> {
  if (engineOf(transaction) !== "postgres") return;
  await sql`select pg_advisory_xact_lock(hashtext(current_schema()), bucket)
    from (select distinct hashtext(key) & 255 as bucket from unnest(${keys.map(storable)}::text[]) key order by 1) buckets`.execute(
    transaction,
  );
}
