import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import {
  action,
  anyText,
  flag,
  integer,
  list,
  oneOf,
  optional,
  required,
  session,
  signal,
  skillName,
  text,
} from "./fields.js";
import { operation } from "./operation.js";

const { advanceRun, finishRun, goBackInRun, pageOfRuns, ruleOutInRun, showRun, startRun } = lazyImport(
  () => import("../run/runs.js"),
);
const { readReference } = lazyImport(() => import("../run/references.js"));
const { runScriptOf } = lazyImport(() => import("../run/scripts/run-script.js"));

const id = required(text(200), "The run's id.");
const note = optional(anyText, "What was found or decided, for whoever resumes the run.");
const actions = optional(list(action, 1_000), "The tool calls made since the last change to the run.");

export const runs = {
  "runs/start": operation({
    summary: "Start a run, pinned to the skill as it is now.",
    role: "agent",
    input: {
      skill: skillName,
      task: optional(anyText, "What the user asked for. The recorded outcome is about this."),
      session,
      tools: optional(list(text(200), 2_000), "The agent's tools. A step that names one opens it."),
    },
    command: "run start",
    run: (workspace, { skill, ...options }) => startRun(workspace, skill, options),
  }),
  "runs/show": operation({
    summary: "Show a run's progress, and a text to resume from.",
    role: "agent",
    input: { id },
    command: "run show",
    run: (workspace, { id }) => showRun(workspace, id),
  }),
  "runs/advance": operation({
    summary: "Record the current step as done.",
    role: "agent",
    input: {
      id,
      step: optional(integer(1), "Advance only if the run is at this step, so that a retry skips nothing."),
      note,
      actions,
    },
    command: "run advance",
    run: (workspace, { id, ...options }) => advanceRun(workspace, id, options),
  }),
  "runs/back": operation({
    summary: "Reopen an earlier step.",
    role: "agent",
    input: { id, step: optional(integer(1), "The step to go back to. Default: the one before."), note, actions },
    command: "run back",
    run: (workspace, { id, ...options }) => goBackInRun(workspace, id, options),
  }),
  "runs/rule-out": operation({
    summary: "Remember an approach that does not work.",
    role: "agent",
    input: { id, note: required(anyText, "What is ruled out, and why.") },
    command: "run rule-out <id>",
    run: (workspace, { id, note }) => ruleOutInRun(workspace, id, note),
  }),
  "runs/finish": operation({
    summary: "End a run, and record its outcome.",
    role: "agent",
    input: {
      id,
      success: flag("The task succeeded."),
      failure: optional(anyText, "The task failed, for this reason."),
      actions,
    },
    command: "run finish",
    run: (workspace, { id, ...options }) => finishRun(workspace, id, options),
  }),
  "runs/list": operation({
    summary: "List runs, the most recently changed first.",
    role: "agent",
    input: {
      status: optional(oneOf(["active", "succeeded", "failed", "closed"]), "Only these."),
      skill: optional(anyText, "Only this skill's."),
      session: optional(session.wrapped, "Only this conversation's."),
      limit: optional(integer(1, 1_000), "The most runs.", 50),
      offset: optional(integer(0), "How many to skip."),
    },
    command: "run list",
    methodResult: "runs",
    run: pageOfRuns,
  }),
  reference: operation({
    summary: "Read one text file of a skill, a page at a time.",
    role: "agent",
    input: {
      skill: optional(anyText, "The skill's name. The version that serves now is read."),
      run: optional(id, "A run's id. The version that it is pinned to is read."),
      path: required(text(1_000), "One of the skill's own files, such as references/report_template.md."),
      offset: optional(integer(0), "The character to start at: the `nextOffset` of the page before."),
      session,
    },
    command: "run read <run> <path>",
    flags: { skill: false },
    method: "readReference(request)",
    run: readReference,
  }),
  "runs/script": operation({
    summary: "Run one of the run's scripts here, in the sandbox.",
    details: "It does not ask for permission. In the command, put -- before arguments that start with -.",
    role: "local",
    input: {
      id,
      script: required(anyText, "From the skill's folder, such as scripts/sentiment.py."),
      args: optional(list(anyText), "The script's arguments."),
      signal: v.optional(signal),
    },
    command: "run script <id> <script> [args...]",
    method: "runs.script(id, call)",
    run: (workspace, { id, ...call }) => runScriptOf(workspace, id, call),
  }),
};
