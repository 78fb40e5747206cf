import { z } from "zod";
import type { SkillFile } from "../../library/skill-files.js";
import { renderNewSkill } from "../../skill/render-new-skill.js";

const HAN = /\p{Script=Han}/u;

export const line = (length: number): z.ZodString => z.string().trim().min(1).max(length);

/** A new skill, as a model writes it. */
export const writtenSkill = z.object({
  name: line(64).describe("Lower-case words and hyphens."),
  description: line(1_024),
  whenToUse: line(500),
  steps: z.array(line(1_000)).min(1).max(12),
  errorRules: z.array(line(500)).min(1).max(8),
  synonyms: z
    .array(line(80))
    .max(20)
    .refine((all) => new Set(all).size >= 5, "Give at least five synonyms.")
    .refine(
      (all) => all.some((one) => HAN.test(one)) && !all.every((one) => HAN.test(one)),
      "Give synonyms in both English and Chinese.",
    ),
  scripts: z
    .array(z.object({ name: z.string().regex(/^\w[\w-]{0,40}\.\w{1,4}$/), content: line(8_000) }))
    .max(3)
    .optional()
    .describe("Each becomes scripts/NAME, which a step must name."),
});

export type WrittenSkill = z.output<typeof writtenSkill>;

export function filesOfNewSkill({ scripts = [], ...skill }: WrittenSkill): SkillFile[] {
  const byName = new Map(scripts.map(({ name, content }) => [`scripts/${name}`, `${content.trim()}\n`]));
  return [
    { path: "SKILL.md", content: Buffer.from(renderNewSkill(skill)), executable: false },
    ...[...byName].map(([path, text]) => ({ path, content: Buffer.from(text), executable: true })),
  ];
}
