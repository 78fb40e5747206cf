import { type Migration, required } from "./migration.js";

/** Probation's evidence apart from the gate's, who pinned a skill, and what a verification's runs gave. */
export const decisions: Migration = async ({ schema }) => {
  await schema.alterTable("proposals").addColumn("live", "text").execute();
  await schema.alterTable("skill_marks").addColumn("pinned_by", "text").execute();
  await schema.alterTable("skill_marks").addColumn("pinned_at", "double precision").execute();
  await schema
    .createTable("outputs")
    .addColumn("proposal", "text", (column) => column.primaryKey())
    .addColumn("skill", "text", required)
    .addColumn("candidate", "text", required)
    .addColumn("at", "double precision", required)
    .addColumn("tasks", "text", required)
    .execute();
};
