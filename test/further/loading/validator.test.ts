import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli, exampleSkills, scratch } from "../../support/scratch.js";

const validator = process.env.SKILLS_VALIDATOR;
const validate = (folder) => execFileSync(validator, ["validate", folder], { encoding: "utf8" });

describe.runIf(validator)("the spec's validator", () => {
  it.each(readdirSync(exampleSkills))("accepts the example %s", (name) => {
    expect(validate(join(exampleSkills, name))).toMatch(/^Valid skill/);
  });

  it.each([
    [["周报"]],
    [["Split_Notes", "-d", 'Splits at --- marks: "fast" #1', "--synonym", "a, b", "--tool", "Bash(git log:*)"]],
  ])("accepts what `new` writes for %j", async (args) => {
    const { path } = (await cli(["new", ...args, "--json", "--skills", scratch(), "--home", scratch()])).json();
    expect(validate(path)).toMatch(/^Valid skill/);
  });
});
