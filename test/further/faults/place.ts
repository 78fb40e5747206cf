import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import Database from "libsql";
import { expect } from "vitest";
import { invoices } from "../../support/drafts.js";
import { hookSkills } from "../../support/hooks.js";
import { cli, filesIn, scratch, writeFiles } from "../../support/scratch.js";

/** A user with a few skills, who runs the built command. */
export function place(top = scratch()) {
  const [skills, home] = [join(top, "skills"), join(top, "home")];
  writeFiles(skills, { ...hookSkills, ...invoices, "invoices/scripts/total.py": "print(1)" });
  const run = (words, { env, ...options } = {}) =>
    cli([...words, "--skills", skills, "--home", home], {
      cwd: top,
      env: { HOME: top, REPERTOIRE_WARM_PROCESS: "false", ...env },
      ...options,
    });
  async function succeed(words, options) {
    const result = await run(words, options);
    expect(result.code, `${words.join(" ")}: ${result.stderr}`).toBe(0);
    return result;
  }
  function count(table) {
    const database = new Database(join(home, "repertoire.db"));
    try {
      expect(database.prepare("pragma integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
      return database.prepare(`select count(*) as count from ${table}`).get().count;
    } finally {
      database.close();
    }
  }
  return { top, skills, home, run, succeed, count };
}

export const contentsOf = (folder) =>
  Object.fromEntries(filesIn(folder).map((file) => [relative(folder, file), readFileSync(file, "utf8")]));

export const records = (count, text = "merge pdf") =>
  Array.from({ length: count }, (_, index) =>
    JSON.stringify({ task: `${text} ${index}`, skills: ["pdf-merge"], success: true }),
  ).join("\n");

/** A failure that names its cause, without a stack trace. */
export function expectRefusal({ code, stdout, stderr }, cause) {
  expect(stdout + stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at .*:\d+/m);
  expect([1, 2]).toContain(code);
}
