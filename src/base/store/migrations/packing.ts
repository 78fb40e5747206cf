import { sql } from "kysely";
import type { Migration } from "./migration.js";

/** A task's actions are stored compressed, beside an outline of them. Earlier rows keep theirs in `actions`. */
export const packing: Migration = async ({ schema }, engine) => {
  await schema.alterTable("tasks").addColumn("outline", "text").execute();
  await schema
    .alterTable("tasks")
    .addColumn("packed_actions", engine === "postgres" ? sql`bytea` : sql`blob`)
    .execute();
};
