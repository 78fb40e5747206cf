import { type QueryExecutorProvider, sql } from "kysely";
import { type Migration, required } from "./migration.js";

/** Routing tests become marks, and skills get examples. */
export const teaching: Migration = async (database) => {
  const { schema } = database;
  await schema.alterTable("routing_tests").renameTo("request_marks").execute();
  for (const [name, empty] of Object.entries({ not: "[]", descriptions: "{}" })) {
    await schema
      .alterTable("request_marks")
      .addColumn(name, "text", (column) => column.notNull().defaultTo(empty))
      .execute();
  }
  await deleteLabelTasks(database);

  await schema
    .createTable("examples")
    .addColumn("skill", "text", required)
    .addColumn("content", "text", required)
    .addColumn("requests", "text", required)
    .addColumn("near", "text", required)
    .addColumn("given", "integer", required)
    .addColumn("at", "double precision", required)
    .addPrimaryKeyConstraint("examples_key", ["skill", "content"])
    .execute();
};

/** Format 1 repeated each routing test as a task, by which routing learned it. The mark now does that. */
export async function deleteLabelTasks(database: QueryExecutorProvider): Promise<void> {
  await sql`delete from tasks where source = 'label'`.execute(database);
}
