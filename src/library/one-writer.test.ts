import { readdirSync, readFileSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { expect, it } from "vitest";

const CHANGES_FILES =
  /(?<![.\w])(?:(?:writeFile|appendFile|copyFile|cp|rename|rm|rmdir|unlink|symlink|chmod|truncate)(?:Sync)?|createWriteStream|writeAtomically)\(/;
const KNOWS_SKILL_FOLDERS =
  /\bSkillProfile\b|\bsnapshot\.(?:find|get|all|at)\b|library\/(?:skill-files|write-folder)\.js/;

/** What each of these changes is no skill's folder. */
const EXCEPTIONS = {
  "agent-evaluator.ts": "a trial's scratch copy",
  "agents.ts": "a trial's scratch copy",
  "checkout.ts": "the list of pulled versions, beside the skills",
};

it("leaves changing skill folders to the library", () => {
  const writers = readdirSync("src", { recursive: true }).filter((path) => {
    if (!/(?<!\.test)\.ts$/.test(path) || path.startsWith(`library${sep}`)) return false;
    const source = readFileSync(join("src", path), "utf8");
    return CHANGES_FILES.test(source) && KNOWS_SKILL_FOLDERS.test(source);
  });
  expect(writers.filter((path) => !EXCEPTIONS[basename(path)])).toEqual([]);
});
