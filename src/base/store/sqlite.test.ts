import { join } from "node:path";
import { Kysely, sql } from "kysely";
import { expect, it } from "vitest";
import { scratch } from "../../../test/support/scratch.js";
import { sqliteDialect } from "./sqlite.js";

const FULL = 2;

it("waits for the disk at each commit", async () => {
  const store = new Kysely({ dialect: sqliteDialect(join(scratch(), "test.db")) });
  expect((await sql`pragma synchronous`.execute(store)).rows).toEqual([{ synchronous: FULL }]);
  await store.destroy();
});
