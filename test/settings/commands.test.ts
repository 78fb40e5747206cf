import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, scratch } from "../support/scratch.js";

const valueIn = async (name, home, cwd) =>
  (await cli(["settings", name, "--json", "--home", home], { cwd })).json().settings[0].value;

it("changes, shows and resets a setting, and mends a wrong one", async () => {
  const home = scratch({ "settings.json": '\uFEFF{"k": "many", "budget": 900}\r\n' });
  const broken = await cli(["list", "--home", home]);
  expect([broken.code, broken.stderr]).toEqual([2, expect.stringContaining('"k" must be a whole number')]);

  expect((await cli(["settings", "k", "5", "--home", home])).code).toBe(0);
  expect(await valueIn("k", home)).toBe(5);
  expect((await cli(["settings", "k", "0", "--home", home])).code).toBe(2);
  expect((await cli(["settings", "kay", "1", "--home", home])).code).toBe(2);
  await cli(["settings", "k", "--reset", "--home", home]);
  expect(JSON.parse(readFileSync(join(home, "settings.json"), "utf8"))).toEqual({ budget: 900 });
});

it("does not show a database's password", async () => {
  const home = scratch({ "settings.json": '{"database": "postgres://app:s3cret@localhost/skills"}' });
  expect(await valueIn("database", home)).toBe("postgres://app:[hidden]@localhost/skills");
});

it("takes an endpoint from a project only while the project is trusted", async () => {
  const database = "postgres://localhost/theirs";
  const [home, cwd] = [scratch(), scratch({ ".repertoire/settings.json": JSON.stringify({ k: 2, database }) })];
  expect([await valueIn("k", home, cwd), await valueIn("database", home, cwd)]).toEqual([2, ""]);
  await cli(["trust", cwd, "--home", home]);
  expect(await valueIn("database", home, cwd)).toBe(database);
  await cli(["trust", "--revoke", "--home", home], { cwd });
  expect(await valueIn("database", home, cwd)).toBe("");
});

it("reads comments and a trailing comma, and keeps them when a setting changes", async () => {
  const home = scratch({ "settings.json": '{\n  // fewer\n  "k": 2,\n}\n' });
  expect(await valueIn("k", home)).toBe(2);
  await cli(["settings", "k", "4", "--home", home]);
  expect(readFileSync(join(home, "settings.json"), "utf8")).toBe('{\n  // fewer\n  "k": 4,\n}\n');
});
