import { readJsonRecords } from "../../../base/json-records.js";
import { lazyImport } from "../../../base/lazy-import.js";
import { sentences } from "../../../base/messages/catalogue.js";
import type { Text } from "../../../base/messages/message.js";
import type { Worded } from "../../../base/messages/worded.js";
import { brief, shortened } from "../../../base/text.js";
import type { Imported, Recorded } from "../../../evolve/observe/record-tasks.js";
import type { FailureGroup, FailureGroups, FailurePage } from "../../../evolve/reflect/failure-groups.js";
import type { History } from "../../../evolve/reflect/history.js";
import { records } from "../../../operations/records.js";
import type { Tally } from "../../../records/statistics.js";
import { lastError } from "../../../records/task.js";
import type { Forgotten } from "../../../upkeep/forget/forget.js";
import { commandsFor } from "../derive.js";
import { labelled, say } from "../language.js";
import { day, table } from "../table.js";
import { warn } from "../terminal.js";
import { messages } from "./records-messages.js";

const { recordTasks } = lazyImport(() => import("../../../evolve/observe/record-tasks.js"));

const PROBLEMS_SHOWN = 10;
const TASK_CHARACTERS = 60;
const FAILURE_CHARACTERS = 200;

export const recordCommands = commandsFor(records, {
  import: { report: describeImported, failed: ({ problems }) => problems.some(({ severity }) => severity === "error") },
  forget: { report: describeForgotten },
  record: {
    extend(command) {
      command.registeredArguments[0]!.description = "JSON, JSON Lines, OpenAI-style messages or ATIF (- for stdin)";
      command.options.find(({ long }) => long === "--success")!.conflicts("failure");
    },
    // Records that are read here keep their file and line, for error messages.
    run: (workspace, typed) =>
      recordTasks(workspace, (typed.files as string[]).flatMap(readJsonRecords), { ...typed, recorder: workspace }),
    report: describeRecorded,
  },
  failures: { report: describeFailures },
  history: { report: describeHistory },
});

function describeImported(imported: Worded<Imported>): Text {
  const { problems, proposals, skippedLines, ...counts } = imported;
  for (const { path, message } of problems.slice(0, PROBLEMS_SHOWN)) warn(labelled(path, message));
  if (problems.length > PROBLEMS_SHOWN) warn(messages.moreProblems({ count: problems.length - PROBLEMS_SHOWN }));
  if (skippedLines > 0) warn(messages.skippedLines({ count: skippedLines }));
  if (counts.files + counts.unchanged === 0) return messages.noTranscripts();
  if (counts.files === 0) return messages.nothingNew(counts);
  const proposed = proposals.map((proposal) => messages.proposed(proposal));
  return [messages.read(counts), messages.found(counts), ...proposed, messages.seeDoctor()].map(say).join("\n");
}

function describeForgotten({ dryRun, keptInSkills, ...counts }: Forgotten): Text {
  const kinds = ["tasks", "requests", "runs", "proposals", "marks", "examples"] as const;
  const what = kinds.flatMap((kind) => (counts[kind] > 0 ? messages[kind]({ count: counts[kind] }) : []));
  if (keptInSkills.length > 0) warn(messages.keptInSkills({ skills: keptInSkills }));
  if (what.length === 0) return messages.nothingToForget();
  return (dryRun ? messages.wouldRemove : messages.removed)({ what });
}

function describeRecorded({ unknownSkills, ids: _, ...counts }: Recorded): Text {
  if (unknownSkills.length > 0) warn(messages.unknownSkills({ skills: unknownSkills }));
  return sentences(
    messages.recorded(counts),
    counts.inferred > 0 && messages.attributed(counts),
    counts.uncovered > 0 && messages.unmatched(counts),
  );
}

async function describeFailures(
  { groups, total, failures }: Worded<FailureGroups>,
  { group, offset = 0 }: FailurePage,
): Promise<Text> {
  if (total === 0) return messages.noFailures();
  const own = group === undefined ? undefined : groups[0];
  const [shown, all] = own ? [own.examples.length, own.count] : [groups.length, total];
  const parts = [
    shown > 0 && (await (own ? tableOfTasks(own) : tableOfGroups(groups))),
    own ? messages.oneGroup({ count: own.count, summary: own.summary }) : messages.allFailures({ failures, total }),
    offset + shown < all && messages.more({ offset: offset + shown }),
  ];
  return parts.flatMap((part) => (part ? say(part) : [])).join("\n\n");
}

function tableOfGroups(groups: readonly Worded<FailureGroup>[]): Promise<string> {
  const rows = groups.map(({ id, count, skills, cause, lastAt, summary }) => ({
    group: id,
    failures: count,
    skill: skills.join(", ") || say(messages.noSkill()),
    cause,
    latest: day(lastAt),
    "what happened": summary,
  }));
  return table(rows);
}

function tableOfTasks({ examples }: Worded<FailureGroup>): Promise<string> {
  const rows = examples.map(({ at, task, correction, failure, rootCause, actions }) => ({
    date: day(at),
    task: brief(task, TASK_CHARACTERS),
    "what happened": shortened(correction ?? failure ?? rootCause ?? lastError(actions) ?? "", FAILURE_CHARACTERS),
  }));
  return table(rows);
}

function describeTally(tally: Tally | null): Text {
  if (!tally) return messages.noTasks();
  const { runs, successes, failures, environmental, successRate } = tally;
  const unknown = runs - successes - failures - environmental;
  if (unknown === runs) return messages.allUnknown({ count: runs });
  let outcomes = messages.succeeded({ successes, judged: successes + failures });
  if (successRate !== null) outcomes = messages.withRate({ outcomes, rate: successRate });
  if (environmental > 0) outcomes = messages.andEnvironmental({ outcomes, count: environmental });
  return unknown > 0 ? messages.andUnknown({ outcomes, count: unknown }) : outcomes;
}

async function describeHistory(history: Worded<History>): Promise<string> {
  const { skill, version, settled, overall, sinceChange, versions, failures, changes, proposals } = history;
  const state = version === null ? messages.notInLibrary : settled ? messages.settled : messages.inLibrary;
  const parts: Text[] = [
    state({ skill, outcomes: describeTally(overall) }),
    failures.length > 0 ? await tableOfGroups(failures) : messages.noFailures(),
  ];
  if (changes.length > 0) {
    const rows = changes.map(({ at, kind, from, to, actor, reason }) => ({
      date: day(at),
      change: kind,
      from,
      to,
      by: actor,
      why: reason,
    }));
    parts.push(await table(rows), messages.sinceChange({ outcomes: describeTally(sinceChange) }));
  }
  if (versions.length > 1) {
    const named = (one: string): Text => (one === version ? messages.currentVersion({ version: one }) : one);
    const rows = versions.map((row) => ({
      version: say(row.version ? named(row.version) : messages.unknownVersion()),
      "first run": day(row.firstAt),
      outcomes: say(describeTally(row)),
    }));
    parts.push(await table(rows));
  }
  const others = proposals.filter(({ registered }) => !registered);
  if (others.length > 0)
    parts.push(await table(others.map(({ id, status, summary }) => ({ proposal: id, status, summary }))));
  return parts.map(say).join("\n\n");
}
