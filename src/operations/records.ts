import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { messages } from "../evolve/observe/messages.js";
import type { Recordable } from "../evolve/observe/record-tasks.js";
import {
  anyText,
  type Field,
  flag,
  integer,
  list,
  nonEmpty,
  optional,
  positive,
  problem,
  required,
  skillName,
  text,
  trimmedText,
} from "./fields.js";
import { operation } from "./operation.js";

const { forgetText } = lazyImport(() => import("../upkeep/forget/forget.js"));
const { importAndPropose, recordTasks } = lazyImport(() => import("../evolve/observe/record-tasks.js"));
const { listFailures, skillHistory } = lazyImport(() => import("../evolve/reflect/history.js"));

// `recordTasks` checks each record, as it knows their several formats.
const oneOrMore = v.union([list(v.unknown()), v.looseObject({})], problem(messages.notRecords));

export const records = {
  import: operation({
    summary: "Learn from your coding agents' transcripts.",
    role: "local",
    input: { paths: optional(list(anyText), "Transcript files or folders. Default: the agents' own folders.") },
    command: "import [paths...]",
    method: "importTranscripts",
    run: importAndPropose,
  }),
  forget: operation({
    summary: "Remove stored text for good.",
    details: "Its counts are kept. Conditions combine.",
    role: "admin",
    input: {
      all: flag("All of it."),
      olderThan: optional(integer(0), "What happened more than so many days ago."),
      session: optional(nonEmpty(anyText), "One conversation, by its id."),
      skill: optional(nonEmpty(anyText), "What used this skill."),
      matching: optional(nonEmpty(text(1_000, trimmedText)), "What contains this text, in any case."),
      dryRun: flag("Count, and remove nothing."),
    },
    flags: { olderThan: "--older-than <days>", matching: "--matching <text>" },
    run: forgetText,
  }),
  record: operation({
    summary: "Record how tasks went.",
    details: "It stores all of the records or none, without their secrets.",
    role: "agent",
    input: {
      records: required(
        oneOrMore as Field<Recordable | readonly Recordable[]>,
        "Each is {task, skills, action_sequence, success, failure, root_cause, patch}, an OpenAI-style conversation or an ATIF trajectory.",
      ),
      skills: optional(list(anyText), "The skills of records that name none."),
      success: flag("Records that give no outcome succeeded."),
      failure: optional(anyText, "Records that give no outcome failed in this way."),
    },
    command: "record <files...>",
    run(workspace, { records, ...defaults }) {
      const numbered = [records]
        .flat()
        .map((value, index) => ({ value, where: messages.numbered({ number: index + 1 }) }));
      return recordTasks(workspace, numbered, { ...defaults, recorder: workspace });
    },
  }),
  failures: operation({
    summary: "Group failures by cause, the largest group first.",
    role: "reviewer",
    input: {
      skill: optional(skillName, "Only this skill's."),
      days: optional(positive, "Only tasks of the last so many days."),
      group: optional(nonEmpty(text(100)), "One group's id, to page through its tasks."),
      offset: optional(integer(0), "How many groups, or tasks of the group, to skip."),
      limit: optional(integer(1, 1_000), "The most groups, or tasks of the group.", 50),
    },
    command: "failures [skill]",
    flags: { group: "--group <id>" },
    run: listFailures,
  }),
  history: operation({
    summary: "Tell where a skill failed and what was patched.",
    details: "It also tells how the skill has done since.",
    role: "reviewer",
    input: { skill: skillName },
    run: (workspace, { skill }) => skillHistory(workspace, skill),
  }),
};
