import type { ColumnDefinitionBuilder, CreateTableBuilder, Kysely } from "kysely";
import type { Engine } from "../engine.js";

/** A released migration never changes: a later change to its tables is a new one. */
export type Migration = (database: Kysely<unknown>, engine: Engine) => Promise<void>;

export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

/** Adds a primary key `seq` that only ever grows. */
export function withSequence<Table extends string>(
  table: CreateTableBuilder<Table>,
  engine: Engine,
): CreateTableBuilder<Table, "seq"> {
  return engine === "postgres"
    ? table.addColumn("seq", "bigserial", (column) => column.primaryKey())
    : table.addColumn("seq", "integer", (column) => column.primaryKey().autoIncrement());
}
