import { z } from "zod";
import { defineOperation } from "../operation.js";

// Each loads its code when first called: the Markdown parser is no part of opening a library.

const names = z.array(z.string()).max(100);

export const show = defineOperation({
  name: "show",
  summary: "Show a skill's fields, steps, files and text.",
  role: "agent",
  input: z.object({ skill: z.string().describe("The skill's name.") }),
  run: async (workspace, { skill }) => (await import("./show-skill.js")).showSkill(workspace, skill),
});

export const create = defineOperation({
  name: "new",
  summary: "Start a skill in the first skills folder.",
  // A server's library changes only through proposals, which name who made each change.
  role: "local",
  input: z.object({
    name: z.string().describe("Letters and digits, joined by hyphens."),
    description: z.string().optional().describe("What it does and when to use it."),
    whenToUse: z.string().max(10_000).optional(),
    steps: z
      .array(z.string().max(5_000))
      .max(100)
      .readonly()
      .optional()
      .describe("Each step's Markdown, without a number."),
    errorRules: z.array(z.string().max(2_000)).max(100).readonly().optional(),
    triggers: names.readonly().optional(),
    synonyms: names.readonly().optional(),
    dependencies: names.readonly().optional(),
    tools: names.readonly().optional(),
    stages: names.readonly().optional(),
  }),
  run: async (workspace, draft) => (await import("./create-skill.js")).createSkill(workspace, draft),
});

export const doctor = defineOperation({
  name: "doctor",
  summary: "Check the library, or some of its skills, and list what to fix, worst first.",
  role: "reviewer",
  input: z.object({ skills: z.array(z.string()).readonly().optional().describe("Check only these skills.") }),
  run: async (workspace, options) => (await import("../../doctor/doctor.js")).checkUp(workspace, options),
});

const labelledRequest = z
  .object({
    id: z.string().optional(),
    query: z.string(),
    expected: z.array(z.string()).readonly().optional().describe("The skills that should load; empty if none should."),
    not: z.array(z.string()).readonly().optional().describe("Skills that must not load."),
    stage: z.string().optional(),
  })
  .refine(({ expected, not }) => expected || not, 'Give "expected" or "not".');

export const evaluate = defineOperation({
  name: "eval",
  summary: "Measure routing on labelled requests.",
  role: "reviewer",
  input: z.object({
    requests: z
      .array(labelledRequest)
      .readonly()
      .optional()
      .describe("Default: the skills' own tests and the stored ones."),
    skill: z.string().optional().describe("Without requests, run only this skill's own tests."),
    k: z.int().min(1).max(50).optional().describe("The most skills to choose."),
  }),
  run: async (workspace, options) =>
    (await import("../../doctor/eval/evaluate-routing.js")).evaluateRouting(workspace, options),
});

export const authoringOperations = [show, create, doctor, evaluate];
