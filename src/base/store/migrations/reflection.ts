import type { Migration } from "../migration.js";

export const reflection: Migration = async ({ schema }) => {
  await schema
    .createTable("diagnoses")
    .addColumn("task_id", "text", (column) => column.notNull().references("tasks.id").onDelete("cascade"))
    .addColumn("skill", "text", (column) => column.notNull())
    .addColumn("at", "double precision", (column) => column.notNull())
    .addColumn("diagnosis", "text", (column) => column.notNull())
    .addPrimaryKeyConstraint("diagnoses_key", ["task_id", "skill"])
    .execute();
};
