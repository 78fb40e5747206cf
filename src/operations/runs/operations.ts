import { z } from "zod";
import { readReference } from "../../run/references.js";
import { advanceRun, finishRun, goBackInRun, listRuns, ruleOutInRun, showRun, startRun } from "../../run/runs.js";
import { defineOperation } from "../operation.js";

const id = z.string().max(200).describe("The run's id.");
const session = z.string().max(200).optional().describe("The conversation that the run belongs to.");
const note = z.string().optional().describe("What was found or decided, for whoever takes the run up later.");
const actions = z
  .array(
    z.object({
      name: z.string(),
      input: z.string().optional(),
      result: z.string().optional(),
      failed: z.boolean().optional(),
    }),
  )
  .max(1_000)
  .readonly()
  .optional()
  .describe("The tool calls made since the last change to the run.");

export const start = defineOperation({
  name: "runs/start",
  summary: "Start a run of a skill, pinned to the version that serves now.",
  role: "agent",
  input: z.object({
    skill: z.string().describe("The skill's name."),
    task: z.string().optional().describe("What the user asked for."),
    tools: z.array(z.string().max(200)).max(2_000).readonly().optional().describe("The agent's tools."),
    session,
  }),
  run: (workspace, { skill, ...options }) => startRun(workspace, skill, options),
});

export const show = defineOperation({
  name: "runs/show",
  summary: "Show a run's progress, and a short text to resume it from.",
  role: "agent",
  input: z.object({ id }),
  run: (workspace, { id }) => showRun(workspace, id),
});

export const advance = defineOperation({
  name: "runs/advance",
  summary: "Record the current step as done.",
  role: "agent",
  input: z.object({
    id,
    step: z.int().min(1).optional().describe("The step that is done. With it, a retry skips nothing."),
    note,
    actions,
  }),
  run: (workspace, { id, ...options }) => advanceRun(workspace, id, options),
});

export const back = defineOperation({
  name: "runs/back",
  summary: "Reopen an earlier step.",
  role: "agent",
  input: z.object({
    id,
    step: z.int().min(1).optional().describe("The step to go back to. Default: the one before."),
    note,
    actions,
  }),
  run: (workspace, { id, ...options }) => goBackInRun(workspace, id, options),
});

export const ruleOut = defineOperation({
  name: "runs/rule-out",
  summary: "Remember an approach that does not work.",
  role: "agent",
  input: z.object({ id, note: z.string().describe("What is ruled out, and why.") }),
  run: (workspace, { id, note }) => ruleOutInRun(workspace, id, note),
});

export const finish = defineOperation({
  name: "runs/finish",
  summary: "End a run, and record its outcome.",
  role: "agent",
  input: z.object({
    id,
    success: z.boolean().optional().describe("With neither this nor `failure`, the outcome stays unknown."),
    failure: z.string().optional().describe("What went wrong."),
    actions,
  }),
  run: (workspace, { id, ...options }) => finishRun(workspace, id, options),
});

export const list = defineOperation({
  name: "runs/list",
  summary: "List runs, the most recently changed first.",
  role: "agent",
  input: z.object({
    status: z.enum(["active", "succeeded", "failed", "closed"]).optional(),
    skill: z.string().optional().describe("The skill's name."),
    session,
    limit: z.int().min(1).max(1_000).optional().describe("Default: 50."),
  }),
  run: async (workspace, filter) => ({ runs: await listRuns(workspace, filter) }),
});

export const reference = defineOperation({
  name: "reference",
  summary: "Read one text file of a skill, or of the version that a run is pinned to.",
  role: "agent",
  input: z.object({
    skill: z.string().optional().describe("The skill's name."),
    run: id.optional().describe("A run's id, in place of `skill`."),
    path: z.string().max(1_000).describe("One of the skill's own files, such as references/report_template.md."),
    offset: z.int().min(0).optional().describe("The `nextOffset` of the page before."),
    session,
  }),
  run: readReference,
});

export const runOperations = [start, show, advance, back, ruleOut, finish, list, reference];
