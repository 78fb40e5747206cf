import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import type { LearnOptions } from "../evolve/learn/learn.js";
import { anyText, callback, list, optional, problem, required, signal } from "./fields.js";
import { messages } from "./input-messages.js";
import { operation } from "./operation.js";
import { advising, spending, spendingFlags } from "./spending.js";

const { learn } = lazyImport(() => import("../evolve/learn/learn.js"));
const { saveSkill } = lazyImport(() => import("../evolve/learn/save.js"));

export const learning = {
  learn: operation({
    summary: "Propose skills, patches and rules from your own work.",
    details: "It imports new transcripts, and changes no file until you keep a proposal.",
    role: "local",
    input: {
      paths: optional(list(anyText), "Transcript files or folders. Default: the agents' own folders."),
      ...spending,
      ...advising,
      with: optional(advising.with.wrapped, "Who judges and writes. Default: the settings' model, if any."),
      agrees: optional(callback<NonNullable<LearnOptions["agrees"]>>(), "Is shown the estimate, and agrees or not."),
      signal: v.optional(signal),
    },
    command: "learn [paths...]",
    flags: spendingFlags,
    run: learn,
  }),
  save: operation({
    summary: "Keep a skill that an agent wrote from its conversation.",
    details:
      "The file is JSON: {request, name, description, whenToUse, steps, errorRules, synonyms, scripts, allProjects}. For a skill's folder, use `propose`.",
    role: "local",
    input: {
      skill: required(
        v.looseObject({}, problem(messages.object)),
        "{request, name, description, whenToUse, steps, errorRules, synonyms, scripts, allProjects}",
      ),
    },
    command: "save <file>",
    run: (workspace, { skill }) => saveSkill(workspace, skill),
  }),
};
