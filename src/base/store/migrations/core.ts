import type { ColumnDefinitionBuilder } from "kysely";
import { type Migration, withSequence } from "../migration.js";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export const core: Migration = async ({ schema }, engine) => {
  await withSequence(schema.createTable("tasks"), engine)
    .addColumn("id", "text", (column) => column.notNull().unique())
    .addColumn("at", "double precision", required)
    .addColumn("task", "text", required)
    .addColumn("skills", "text", required)
    .addColumn("actions", "text", required)
    .addColumn("outcome", "text", required)
    .addColumn("outcome_inferred", "integer", required)
    .addColumn("environmental", "integer", required)
    .addColumn("completion", "double precision")
    .addColumn("failure", "text")
    .addColumn("root_cause", "text")
    .addColumn("patch", "text")
    .addColumn("correction", "text")
    .addColumn("source", "text", required)
    .addColumn("session", "text")
    .execute();
  await schema.createIndex("tasks_by_time").on("tasks").column("at").execute();

  await schema
    .createTable("task_skills")
    .addColumn("task_id", "text", (column) => column.notNull().references("tasks.id").onDelete("cascade"))
    .addColumn("skill", "text", required)
    .addColumn("version", "text")
    .addColumn("inferred", "integer", required)
    .addColumn("result", "text", required)
    .addColumn("outcome_inferred", "integer", required)
    .addColumn("at", "double precision", required)
    .addPrimaryKeyConstraint("task_skills_key", ["task_id", "skill"])
    .execute();
  await schema
    .createIndex("task_skills_by_skill")
    .on("task_skills")
    .columns(["skill", "at", "result", "inferred", "outcome_inferred"])
    .execute();

  await withSequence(schema.createTable("requests"), engine)
    .addColumn("id", "text", (column) => column.notNull().unique())
    .addColumn("at", "double precision", required)
    .addColumn("request", "text", required)
    .addColumn("loaded", "text", required)
    .addColumn("candidates", "text", required)
    .addColumn("tokens", "integer")
    .addColumn("listing_tokens", "integer")
    .addColumn("source", "text", required)
    .addColumn("session", "text")
    .execute();
  await schema.createIndex("requests_by_time").on("requests").column("at").execute();

  await schema
    .createTable("request_skills")
    .addColumn("request_id", "text", (column) => column.notNull().references("requests.id").onDelete("cascade"))
    .addColumn("skill", "text", required)
    .addColumn("at", "double precision", required)
    .addPrimaryKeyConstraint("request_skills_key", ["request_id", "skill"])
    .execute();
  await schema.createIndex("request_skills_by_skill").on("request_skills").columns(["skill", "at"]).execute();

  await schema
    .createTable("versions")
    .addColumn("version", "text", required)
    .addColumn("skill", "text", required)
    .addColumn("at", "double precision", required)
    .addColumn("files", "text", required)
    .addPrimaryKeyConstraint("versions_key", ["version", "skill"])
    .execute();
  await schema
    .createTable("blobs")
    .addColumn("hash", "text", (column) => column.primaryKey())
    .addColumn("content", "text", required)
    .execute();
};
