import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { RepertoireError } from "../base/errors.js";
import { listOf, listText } from "./field-values.js";
import { parseSkill } from "./parse-skill.js";

const withHeader = (header) => parseSkill(`---\n${header}\n---\nDo it.\n`, "folder");
const clean = "---\nname: a\ndescription: >\n  Joins\n  tables.\ntriggers:\n  - merge csv\n---\nBody\n";

describe("a file as people save it", () => {
  it.each([
    ["a byte-order mark", `\uFEFF${clean}`],
    ["Windows line ends", clean.replaceAll("\n", "\r\n")],
    ["old Mac line ends", clean.replaceAll("\n", "\r")],
    ["trailing spaces", clean.replaceAll("\n", "  \n")],
    ["tabs", clean.replaceAll("  ", "\t").replaceAll(": ", ":\t")],
    ["no-break spaces", clean.replaceAll("  ", "\u00a0\u00a0").replaceAll(": ", ":\u00a0")],
    ["unseen characters", clean.replace("description", "\u200b\u001b[1mdescription").replace("merge ", "merge\u00a0")],
    ["full-width colons", clean.replaceAll(": ", "：")],
    ["capital keys", clean.replace("name", "Name").replace("description", "Description")],
    ["a title above", `# Title\n\n${clean}`],
    ["no opening fence", clean.slice(4)],
    ["no closing fence", clean.replace("---\nBody", "\nBody")],
  ])("reads %s like the clean file", (_, text) => {
    const { fields, body } = parseSkill(text, "folder");
    expect(fields).toEqual(parseSkill(clean, "folder").fields);
    expect(fields).toMatchObject({ name: "a", description: "Joins tables.", triggers: ["merge csv"] });
    expect(body.trim()).toBe("Body");
  });

  it("does not take a rule in the body for a forgotten closing fence", () => {
    const { body } = parseSkill("---\nname: a\ndescription: b\n\n# Title\n\nFirst part.\n\n---\n\nRest.", "a");
    expect(body).toBe("# Title\n\nFirst part.\n\n---\n\nRest.");
  });

  it("describes a file without frontmatter by its first paragraph, whatever samples it shows", () => {
    const { fields, warnings } = parseSkill("# Guide\nWaters plants.\n\n```\n---\nname: x\n---\n```\n", "water");
    expect(fields).toMatchObject({ name: "water", description: "Waters plants." });
    expect(warnings[0].en).toMatch(/no frontmatter/);
  });

  it.each([
    [" \n", /empty/],
    ["-\0-\0-\0", /UTF-16/],
    ["../other/SKILL.md", /symbolic link/],
    ["---\nname: a\n---\n", /neither a description/],
    ["---\n<<<<<<< HEAD\nname: a\n=======\nname: b\n>>>>>>> x\n---\nDo it.", /merge conflict/],
    [`---\nname: ${"a".repeat(70_000)}\n---\nDo it.`, /over 65536 characters/],
  ])("names the cause of a refusal (%#)", (text, cause) => expect(() => parseSkill(text, "a")).toThrow(cause));
});

describe("values", () => {
  it.each([
    ["Plans meals. Use when: hungry.", "Plans meals. Use when: hungry."],
    ["Posts to #garden and counts the # of replies", "Posts to #garden and counts the # of replies"],
    ["Plans meals.  # reword this", "Plans meals."],
    ['"Says "hello" twice"', 'Says "hello" twice'],
    ["'It's fine'", "It's fine"],
    ["“整理纪要”", "整理纪要"],
    ["[Beta] Plans meals", "[Beta] Plans meals"],
    ["**Always** plans", "**Always** plans"],
    ["Plans\nall meals", "Plans all meals"],
    ['"Plans meals.\nExamples: dinner"', "Plans meals. Examples: dinner"],
    ["\n  Use when: hungry", "Use when: hungry"],
  ])("reads the description %j", (typed, meant) => {
    expect(withHeader(`description: ${typed}\nname: a`).fields).toMatchObject({ name: "a", description: meant });
  });

  it.each([
    ["triggers: 报销，差旅费、贴发票", { triggers: ["报销", "差旅费", "贴发票"] }],
    ["triggers:\n- fix\n- 'a, b' # why\n- note: this", { triggers: ["fix", "a, b", "note: this"] }],
    ["triggers:\n  keywords: [a, b]", { triggers: ["a", "b"] }],
    ["metadata:\n  hint: [a] [b]\n  synonyms: x, y", { synonyms: ["x", "y"] }],
    ["allowed-tools: Bash(git log:*, x) Read,Grep\ntools: [Read]", { tools: ["Bash(git log:*, x)", "Read", "Grep"] }],
    ["dependencies: None (prompt-only, no tools)", { dependencies: [] }],
    ["dependencies:\n  - name: pdf\n    version: 2", { dependencies: ["pdf"] }],
    ["base: &b [plan]\nstages: *b", { stages: ["plan"] }],
    ["disable-model-invocation: True # careful", { manualOnly: true }],
    ["disable-model-invocation: ture", { manualOnly: true }],
    ["user-invocable: false", { manualOnly: false }],
    ["metadata:\n  opencode/autoinvoke: 'false'\n  resident: yes", { manualOnly: true, resident: true }],
    ['{"name": "json", "stages": ["plan"]}', { name: "json", stages: ["plan"] }],
    ["  name: 007\n  when_to_use: Often", { name: "007", whenToUse: "Often" }],
  ])("reads %j", (header, fields) => expect(withHeader(header).fields).toMatchObject(fields));

  it.each([
    ["排版参考。仅在用户显式 /typeset 时调用，不要根据上下文自动触发。", true],
    ["发布到生产环境。请勿自动触发。", true],
    ["Audits skills. Manual-only skill.", true],
    ["Deploys. Never invoke this skill automatically.", true],
    ["Deploys. Use only when the user explicitly types /deploy.", true],
    ["Plans work. Do not auto-trigger for small fixes.", false],
    ["Plans work. For small fixes, do not auto-trigger.", false],
    ["审查代码。遇到小改动时，不要自动触发。", false],
    ["Finds the manual-only steps of a release.", false],
    ["Use only when the user explicitly asks for a review.", false],
  ])("takes %j for manual-only: %s, unless the field says otherwise", (description, manualOnly) => {
    const fieldsWith = (more: string) => parseSkill(`---\ndescription: ${description}\n${more}---\nText`, "a").fields;
    expect(fieldsWith("")).toMatchObject({ manualOnly });
    expect(fieldsWith("disable-model-invocation: false\n")).toMatchObject({ manualOnly: false });
  });

  it("neither expands nor follows hostile YAML", () => {
    const levels = Array.from({ length: 30 }, (_, n) => `l${n + 1}: &l${n + 1} [*l${n}, *l${n}, *l${n}]`);
    expect(withHeader(`l0: &l0 [x]\n${levels.join("\n")}\ntriggers: *l30`).fields.triggers).toEqual([]);
    for (const value of [
      "&a [*a]",
      "[".repeat(60_000),
      "- ".repeat(30_000),
      `"${"[".repeat(9_000)}${"]".repeat(9_000)}"`,
    ]) {
      expect(() => JSON.stringify(withHeader(`name: a\ntriggers: ${value}`))).not.toThrow();
    }
  });
});

describe("properties", () => {
  const settings = { seed: 1, numRuns: 300 };
  const pieces = ["---", "\n", "\r\n", "name", "description", "triggers", "metadata", "  ", "- ", "é", "字", ": "];
  const text = fc
    .array(fc.constantFrom(...pieces, ..."\"'[]{}#&*|>,\t\\a"), { maxLength: 40 })
    .map((all) => all.join(""));

  it("gives a skill whose body ends the file, or a refusal", () => {
    const holds = (noise) => {
      const file = `---\n${noise}`;
      try {
        const { body, fields, frontmatter } = parseSkill(file, "a");
        return file.endsWith(body) && fields.description !== "" && typeof frontmatter === "object";
      } catch (error) {
        return error instanceof RepertoireError;
      }
    };
    fc.assert(fc.property(text, holds), settings);
  });

  it("reads back any description that a YAML writer wrote", () => {
    const squeezed = (value) => value.replace(/\s+/g, " ").trim();
    const roundTrip = (noise) => {
      const description = `${noise} end`;
      const { fields } = withHeader(stringify({ description, name: "a" }));
      expect([fields.name, squeezed(fields.description)]).toEqual(["a", squeezed(description)]);
    };
    fc.assert(fc.property(text, roundTrip), settings);
  });

  it("reads back any list that it wrote as a string", () => {
    const items = fc.array(text.map((noise) => `a${noise}z`));
    fc.assert(
      fc.property(items, (list) => void expect(listOf(listText(list))).toEqual(list)),
      settings,
    );
  });
});
