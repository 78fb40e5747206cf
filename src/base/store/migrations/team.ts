import type { ColumnDefinitionBuilder } from "kysely";
import type { Migration } from "../migration.js";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export const team: Migration = async ({ schema }) => {
  await schema
    .createTable("shared_skills")
    .addColumn("skill", "text", (column) => column.primaryKey())
    .addColumn("version", "text", required)
    .execute();
  await schema
    .createTable("marks")
    .addColumn("subject", "text", (column) => column.primaryKey())
    .addColumn("mark", "text", required)
    .execute();
  await schema
    .createTable("workers")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("host", "text", required)
    .addColumn("evaluator", "text", required)
    .addColumn("needs_cases", "integer", required)
    .addColumn("concurrency", "integer", required)
    .addColumn("running", "text", required)
    .addColumn("seen_at", "double precision", required)
    .execute();
};
