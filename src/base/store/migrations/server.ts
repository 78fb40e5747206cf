import type { Migration } from "../migration.js";

export const server: Migration = async ({ schema }) => {
  await schema
    .createTable("tokens")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("hash", "text", (column) => column.notNull().unique())
    .addColumn("name", "text", (column) => column.notNull())
    .addColumn("role", "text", (column) => column.notNull())
    .addColumn("created_at", "double precision", (column) => column.notNull())
    .addColumn("created_by", "text", (column) => column.notNull())
    .addColumn("expires_at", "double precision")
    .addColumn("revoked_at", "double precision")
    .addColumn("server", "text")
    .execute();
  await schema
    .createTable("routing_tests")
    .addColumn("id", "text", (column) => column.primaryKey())
    .addColumn("query", "text", (column) => column.notNull())
    .addColumn("expected", "text", (column) => column.notNull())
    .addColumn("at", "double precision", (column) => column.notNull())
    .addColumn("actor", "text", (column) => column.notNull())
    .execute();
};
