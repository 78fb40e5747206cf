import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { anyText, flag, k, list, optional, problem, required, skillName, text } from "./fields.js";
import { messages } from "./input-messages.js";
import { operation } from "./operation.js";

const { showSkill } = lazyImport(() => import("../library/show-skill.js"));
const { createSkill } = lazyImport(() => import("../evolve/lifecycle/manual-changes.js"));
const { checkUp } = lazyImport(() => import("../doctor/doctor.js"));
const { evaluateRouting } = lazyImport(() => import("../doctor/eval/evaluate-routing.js"));

const names = list(anyText, 100);

const labelledRequest = v.pipe(
  v.object({
    id: optional(anyText, "Names the request in the report."),
    query: anyText,
    expected: optional(list(anyText), "The skills that should load; empty if none should."),
    not: optional(list(anyText), "Skills that must not load."),
    stage: v.optional(anyText),
  }),
  v.check(({ expected, not }) => Boolean(expected || not), problem(messages.unlabelled)),
);

export const authoring = {
  show: operation({
    summary: "Show a skill's fields, steps and files as they are understood.",
    role: "agent",
    input: { skill: skillName },
    run: (workspace, { skill }) => showSkill(workspace, skill),
  }),
  new: operation({
    summary: "Start a skill in the first skills folder.",
    details: "It never writes over one.",
    // A server's library changes only through proposals, which name who made each change.
    role: "local",
    input: {
      name: required(anyText, "Letters and digits, joined by hyphens."),
      description: optional(anyText, "What it does and when to use it."),
      whenToUse: optional(text(10_000), "The text under When to use. Default: the description."),
      steps: optional(list(text(5_000), 100), "The workflow's steps, in Markdown without numbers."),
      errorRules: optional(list(text(2_000), 100), "What to do when something goes wrong."),
      triggers: optional(names, "Phrases that call for it outright."),
      synonyms: optional(names, "Everyday wordings."),
      dependencies: optional(names, "Skills and tools that must come along."),
      tools: optional(names, "The tools that it uses."),
      stages: optional(names, "The agent's stages that it suits."),
    },
    flags: { description: "-d, --description <text>", whenToUse: "--when-to-use <text>" },
    method: "create(draft)",
    run: createSkill,
  }),
  doctor: operation({
    summary: "Find faults in skills and in the set-up.",
    details: "The few most worth fixing come first. The command exits 1 on errors or warnings.",
    role: "reviewer",
    input: { skills: optional(list(anyText), "Check only these skills.") },
    command: "doctor [skills...]",
    run: checkUp,
  }),
  eval: operation({
    summary: "Measure routing on labelled requests.",
    details: "These are {query, expected} lines, or the skills' own trigger tests. It records nothing.",
    role: "reviewer",
    input: {
      requests: optional(list(labelledRequest), "Default: the skills' own tests and the marks."),
      skill: optional(anyText, "The skill that the trigger tests are for."),
      examples: flag("Run the examples from `teach`, each as if routing had not seen it."),
      k,
    },
    command: "eval [files...]",
    run: evaluateRouting,
  }),
};
