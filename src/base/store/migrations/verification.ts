import type { ColumnDefinitionBuilder } from "kysely";
import { type Migration, withSequence } from "../migration.js";

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export const verification: Migration = async ({ schema }, engine) => {
  await schema
    .createTable("proposals")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("at", "double precision", required)
    .addColumn("updated_at", "double precision", required)
    .addColumn("skill", "text", required)
    .addColumn("name", "text", required)
    .addColumn("folder", "text", required)
    .addColumn("parent", "text")
    .addColumn("candidate", "text", required)
    .addColumn("after_change", "integer", required)
    .addColumn("origin", "text", required)
    .addColumn("idea", "text")
    .addColumn("summary", "text", required)
    .addColumn("root_cause", "text")
    .addColumn("evidence", "text", required)
    .addColumn("related", "text", required)
    .addColumn("status", "text", required)
    .addColumn("verdict", "text", required)
    .addColumn("reason", "text", required)
    .addColumn("tried", "integer", required)
    .addColumn("gate", "text")
    .addColumn("probation", "text")
    .addColumn("actor", "text", required)
    .execute();
  await schema.createIndex("proposals_by_skill").on("proposals").column("skill").execute();
  await schema.createIndex("proposals_by_status").on("proposals").column("status").execute();

  await withSequence(schema.createTable("changes"), engine)
    .addColumn("at", "double precision", required)
    .addColumn("kind", "text", required)
    .addColumn("skill", "text", required)
    .addColumn("folder", "text", required)
    .addColumn("from_version", "text")
    .addColumn("to_version", "text")
    .addColumn("machine_made", "integer", required)
    .addColumn("proposal", "text")
    .addColumn("reason", "text", required)
    .addColumn("actor", "text", required)
    .addColumn("unwritten_by", "text")
    .execute();
  await schema.createIndex("changes_by_skill").on("changes").columns(["skill", "seq"]).execute();

  await schema
    .createTable("skill_marks")
    .addColumn("skill", "text", (column) => column.primaryKey())
    .addColumn("pinned", "integer", required)
    .addColumn("locked_at", "double precision", required)
    .execute();

  await schema
    .createTable("experiments")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("at", "double precision", required)
    .addColumn("skill", "text", required)
    .addColumn("baseline", "text", required)
    .addColumn("evaluator", "text", required)
    .addColumn("plan", "text", required)
    .addColumn("attempt", "integer")
    .addColumn("question", "text", required)
    .addColumn("settled", "integer", required)
    .execute();
  await schema.createIndex("experiments_by_baseline").on("experiments").column("baseline").execute();

  await schema
    .createTable("trials")
    .addColumn("experiment", "text", (column) => column.notNull().references("experiments.id").onDelete("cascade"))
    .addColumn("slot", "text", required)
    .addColumn("at", "double precision", required)
    .addColumn("version", "text", required)
    .addColumn("task", "text", required)
    .addColumn("score", "double precision")
    .addColumn("error", "text")
    .addPrimaryKeyConstraint("trials_key", ["experiment", "slot"])
    .execute();
  await schema.createIndex("trials_by_version").on("trials").column("version").execute();
  await schema.createIndex("trials_by_time").on("trials").column("at").execute();
};
