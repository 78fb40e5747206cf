import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { namesWith } from "../hosts/registry.js";
import type { Examples } from "../records/examples.js";
import { messages } from "../teach/messages.js";
import {
  type Field,
  flag,
  integer,
  list,
  nonEmpty,
  oneOf,
  optional,
  required,
  signal,
  text,
  trimmedText,
} from "./fields.js";
import { operation } from "./operation.js";
import { seen, seenFlag } from "./review.js";

const { listMarks, markRequest, removeMark } = lazyImport(() => import("../teach/mark.js"));
const { teach } = lazyImport(() => import("../teach/teach.js"));
const { questionsFor } = lazyImport(() => import("../teach/questions.js"));
const { takeExamples } = lazyImport(() => import("../teach/answers.js"));

const request = nonEmpty(text(20_000, trimmedText));
const name = nonEmpty(text(500));

const asking = {
  skills: optional(list(name), "Default: every skill that routing can choose."),
  again: flag("Also skills that have examples for their present text."),
  budget: optional(integer(1), "The most tokens to spend.", 200_000),
};

// `takeExamples` checks each, so that a faulty one does not cost the others.
const examples = list(v.unknown()) as Field<readonly (Omit<Examples, "near"> & Partial<Examples>)[]>;

export const teaching = {
  mark: operation({
    summary: "Say what a request should load.",
    details: "Routing obeys at once, for that request and close ones.",
    role: "reviewer",
    input: {
      request: required(request, "What the user asks."),
      skills: optional(list(name, 20), "The skills that should load, and no others."),
      not: optional(list(name, 20), "A skill that should not load."),
      none: flag("No skill should load."),
      seen,
    },
    command: "mark <request> [skills...]",
    flags: { ...seenFlag, not: "--not <skill>" },
    run: (workspace, { request, ...options }) => markRequest(workspace, request, options),
  }),
  marks: operation({
    summary: "List the marks, newest first.",
    role: "reviewer",
    run: async (workspace) => ({ marks: await listMarks(workspace) }),
  }),
  unmark: operation({
    summary: "Remove a mark.",
    role: "reviewer",
    input: { mark: required(request, "Its id, or its request."), seen },
    command: "unmark <mark...>",
    flags: seenFlag,
    run: (workspace, { mark, seen }) => removeMark(workspace, mark, seen),
  }),
  teach: operation({
    summary: "Have example requests written for skills.",
    details: "Routing learns from them. It gives an estimate first, and asks about each text of a skill only once.",
    role: "local",
    input: {
      ...asking,
      with: optional(
        oneOf(["model", ...namesWith("headless")]),
        "Who writes them. Default: the settings' model, or else a coding agent.",
      ),
      yes: flag("Agree to the estimate."),
      signal: v.optional(signal),
    },
    command: "teach [skills...]",
    flags: { yes: "-y, --yes", budget: "--budget <tokens>", with: "--with <who>" },
    run: teach,
  }),
  "teach/questions": operation({
    summary: "Give the questions that `teach` would ask, for an agent to answer by itself.",
    role: "reviewer",
    input: asking,
    command: false,
    method: "exampleQuestions",
    run: (workspace, options) => questionsFor(workspace, options),
  }),
  "teach/examples": operation({
    summary: "Take example requests for skills, in place of those that they have.",
    role: "reviewer",
    input: { examples: required(examples, "Each is {skill, requests, near}. `near` requests should not load it.") },
    command: false,
    method: "addExamples",
    run: (workspace, { examples }) =>
      takeExamples(
        workspace,
        examples.map((value, index) => ({ value, where: messages.item({ number: index + 1 }) })),
      ),
  }),
};
