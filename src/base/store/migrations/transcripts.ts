import type { ColumnDefinitionBuilder } from "kysely";
import type { Migration } from "../migration.js";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export const transcripts: Migration = async ({ schema }) => {
  await schema
    .createTable("transcript_cursors")
    .addColumn("file", "text", (column) => column.primaryKey())
    .addColumn("size", "double precision", required)
    .addColumn("modified", "double precision", required)
    .addColumn("head", "text", required)
    .addColumn("resume", "text")
    .execute();

  await schema
    .createTable("correction_skills")
    .addColumn("task_id", "text", (column) => column.notNull().references("tasks.id").onDelete("cascade"))
    .addColumn("skill", "text", required)
    .addColumn("at", "double precision", required)
    .addPrimaryKeyConstraint("correction_skills_key", ["task_id", "skill"])
    .execute();
  await schema.createIndex("correction_skills_by_skill").on("correction_skills").columns(["skill", "at"]).execute();
  await schema.createIndex("tasks_by_session").on("tasks").columns(["session", "at"]).execute();

  await schema
    .createTable("retention_marks")
    .addColumn("at", "double precision", (column) => column.primaryKey())
    .addColumn("task_seq", "double precision", required)
    .addColumn("request_seq", "double precision", required)
    .execute();
};
