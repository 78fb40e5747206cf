import { type Migration, required } from "./migration.js";

/** Where a task was done, what a proposal rests on, and skills' test cases. Earlier rows hold null. */
export const learning: Migration = async ({ schema }) => {
  await schema.alterTable("tasks").addColumn("project", "text").execute();
  await schema.alterTable("tasks").addColumn("revision", "text").execute();
  await schema.alterTable("proposals").addColumn("quotes", "text").execute();
  await schema.alterTable("proposals").addColumn("evidence_kind", "text").execute();
  await schema.alterTable("proposals").addColumn("tokens", "integer").execute();
  await schema
    .createTable("cases")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("skill", "text", required)
    .addColumn("task_id", "text", required)
    .addColumn("at", "double precision", required)
    .addColumn("content", "text", required)
    .execute();
};
