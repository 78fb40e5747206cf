import fc from "fast-check";
import { expect, it } from "vitest";
import { outlineSkill } from "./outline.js";
import { parseSkill } from "./parse-skill.js";
import { renderNewSkill } from "./render-new-skill.js";
import { checkSpec } from "./spec.js";

it("writes any text as text: fields read back, and steps and sections stay what they were", () => {
  const piece = fc.constantFrom(..."\"'#*&!|>[]{},“”，字 \n", "---", ": ", "\n## Steps\n", "\n2. ", "```", "<!--", "a");
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => `${pieces.join("")}z`);
  const check = (description, synonym, steps) => {
    const file = renderNewSkill({ name: "My_Skill", description, synonyms: [`a${synonym}`, "b"], steps });
    const { fields, body, warnings } = parseSkill(file, "my-skill");
    const oneLine = (value) => value.replace(/\s+/g, " ").trim();
    expect(fields).toMatchObject({
      name: "my-skill",
      description: oneLine(description),
      synonyms: [oneLine(`a${synonym}`), "b"],
    });
    expect(warnings).toEqual([]);
    expect(file.split("---")[1]).toContain("synonyms");
    const outline = outlineSkill(body);
    expect(outline.steps).toHaveLength(steps.length);
    expect(outline.sections.map(({ role }) => role)).toEqual(["other", "when-to-use", "workflow", "error-handling"]);
  };
  fc.assert(fc.property(text, text, fc.array(text, { minLength: 1, maxLength: 3 }), check), { seed: 1, numRuns: 150 });
});

it("refuses a name that could not be a folder", () => {
  expect(() => renderNewSkill({ name: "../x", description: "Sorts mail.", steps: ["Sort."] })).toThrow(/lower-case/);
});

it.each([
  ["name: 会议纪要\ndescription: b", "会议纪要", []],
  ["name: A--b\ndescription: b", "a", ["name", "name"]],
  [`name: a\ndescription: ${"字".repeat(1025)}`, "a", ["description"]],
  ["name: a\ndescription: Use when: asked", "a", ["frontmatter"]],
  ["name: a\ndescription: b\nmodel: x\nmetadata:\n  tags: [a]", "a", ["metadata", "extension"]],
])("holds frontmatter to the spec (%#)", (header, folder, rules) => {
  expect(checkSpec(`---\n${header}\n---\n`, folder).map(({ rule }) => rule)).toEqual(rules);
});
