import { type Kysely, PostgresAdapter, sql } from "kysely";
import type { Engine } from "./migration.js";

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
