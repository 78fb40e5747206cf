import type { CreateTableBuilder, Kysely } from "kysely";

export type Engine = "sqlite" | "postgres";

/** A released migration never changes: a later change to its tables is a new one. */
export type Migration = (database: Kysely<unknown>, engine: Engine) => Promise<void>;

/** Adds a primary key `seq` that only ever grows. */
export function withSequence<Table extends string>(
  table: CreateTableBuilder<Table>,
  engine: Engine,
): CreateTableBuilder<Table, "seq"> {
  return engine === "postgres"
    ? table.addColumn("seq", "bigserial", (column) => column.primaryKey())
    : table.addColumn("seq", "integer", (column) => column.primaryKey().autoIncrement());
}
