import type { Migration } from "./migration.js";

/** What was offered for a request, and what the agent did with it. Earlier rows hold null: nothing is known of them. */
export const offers: Migration = async ({ schema }) => {
  await schema.alterTable("requests").addColumn("offered", "text").execute();
  await schema.alterTable("requests").addColumn("reasons", "text").execute();
  await schema.alterTable("requests").addColumn("spared_tokens", "integer").execute();
  await schema.alterTable("tasks").addColumn("choices", "text").execute();
};
