import type { ColumnDefinitionBuilder } from "kysely";
import { type Migration, withSequence } from "../migration.js";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export const runs: Migration = async ({ schema }, engine) => {
  await schema
    .createTable("runs")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("skill", "text", required)
    .addColumn("name", "text", required)
    .addColumn("version", "text", required)
    .addColumn("task", "text", required)
    .addColumn("session", "text")
    .addColumn("project", "text", required)
    .addColumn("actor", "text", required)
    .addColumn("status", "text", required)
    .addColumn("failure", "text")
    .addColumn("plan", "text", required)
    .addColumn("step", "integer", required)
    .addColumn("notes", "text", required)
    .addColumn("revision", "integer", required)
    .addColumn("started_at", "double precision", required)
    .addColumn("updated_at", "double precision", required)
    .execute();
  await schema.createIndex("runs_by_time").on("runs").column("updated_at").execute();
  await schema.createIndex("runs_by_status").on("runs").columns(["status", "updated_at"]).execute();

  await withSequence(schema.createTable("run_actions"), engine)
    .addColumn("run_id", "text", (column) => column.notNull().references("runs.id").onDelete("cascade"))
    .addColumn("action", "text", required)
    .execute();
  await schema.createIndex("run_actions_by_run").on("run_actions").column("run_id").execute();
};
