import { sql } from "kysely";
import { expect, it } from "vitest";
import { cli, scratch, skill, workspaceOn } from "../../../test/support/scratch.js";

it("refuses a database from a newer release", async () => {
  const [skills, home] = [scratch(), scratch()];
  await sql`insert into migrations values ('from-the-future', 0)`.execute(await workspaceOn(skills, { home }).store());
  await expect(workspaceOn(skills, { home }).store()).rejects.toThrow(/newer release/);
});

it.skipIf(process.env.TEST_ENGINE === "postgres")("names the file when it is not a database", async () => {
  const home = scratch({ "repertoire.db": "not a database, though long enough to be taken for one".repeat(9) });
  await expect(workspaceOn(scratch(), { home }).store()).rejects.toThrow(/repertoire\.db is damaged/);
});

it("keeps every record when eight processes start on one new home", async () => {
  const [skills, home] = [scratch(skill("one", "Does one thing.")), scratch()];
  const record = (number) =>
    cli(["record", "-", "--skills", skills, "--home", home], {
      input: JSON.stringify({ task: `task ${number}`, skills: ["one"], success: true }),
    });
  const results = await Promise.all([1, 2, 3, 4, 5, 6, 7, 8].map(record));
  expect(results.map(({ code, stderr }) => code && stderr)).toEqual(Array(8).fill(0));
  const store = await workspaceOn(skills, { home }).store();
  expect(await store.selectFrom("tasks").select("id").execute()).toHaveLength(8);
});
