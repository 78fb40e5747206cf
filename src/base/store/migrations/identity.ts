import { type Migration, required } from "./migration.js";

/** Earlier rows keep their keys here: `followSkills` gives them to their projects, which takes the files on the disk. */
export const identity: Migration = async ({ schema }) => {
  await schema.alterTable("changes").addColumn("layout", "text").execute();
  await schema
    .createTable("skills")
    .addColumn("skill", "text", (column) => column.primaryKey())
    .addColumn("file", "text", required)
    .addColumn("content", "text", required)
    .addColumn("description", "text", required)
    .addColumn("body", "text", required)
    .execute();
};
