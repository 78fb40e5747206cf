import type { SkillDetails } from "../../../operations/authoring/show-skill.js";

export function describeSkill(skill: SkillDetails, withBody = false): string {
  const mode = skill.manualOnly ? "loads only when named" : skill.resident ? "resident" : "loads when it fits";
  const lines = (indent: string, lists: Record<string, readonly string[]>): string[] =>
    Object.entries(lists)
      .filter(([, items]) => items.length > 0)
      .map(([label, items]) => `${indent}${`${label}:`.padEnd(14 - indent.length / 2)}${items.join(", ")}`);
  const { triggers, synonyms, stages, dependencies, brings, tools, files } = skill;
  return [
    `${skill.name} (${mode}, about ${skill.tokens} tokens)`,
    skill.path,
    "",
    `${skill.description} ${skill.whenToUse}`.trim(),
    "",
    ...lines("", { triggers, synonyms, stages, dependencies, brings, tools, files }),
    "",
    ...skill.steps.flatMap(({ number, title, tools, scripts, references }) => [
      `${String(number).padStart(2)}. ${title}`,
      ...lines("    ", { tools, scripts, references }),
    ]),
    ...(withBody ? ["", skill.body.trim()] : []),
  ].join("\n");
}
