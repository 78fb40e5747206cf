import { readJsonRecords } from "../../../base/json-records.js";
import { lazyImport } from "../../../base/lazy-import.js";
import { counted, figure, percent } from "../../../base/text.js";
import type { Imported, Recorded } from "../../../evolve/observe/record-tasks.js";
import type { FailureGroup } from "../../../evolve/reflect/failure-groups.js";
import type { History } from "../../../evolve/reflect/history.js";
import { records } from "../../../operations/records.js";
import type { Tally } from "../../../records/statistics.js";
import type { Forgotten } from "../../../upkeep/forget/forget.js";
import { commandsFor } from "../derive.js";
import { day, table } from "../table.js";
import { warn } from "../terminal.js";

const { recordTasks } = lazyImport(() => import("../../../evolve/observe/record-tasks.js"));

const PROBLEMS_SHOWN = 10;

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
  failures: { report: ({ groups }) => describeFailures(groups) },
  history: { report: describeHistory },
});

function describeImported(imported: Imported): string {
  const { files, unchanged, tasks, updated, known, skippedLines, problems } = imported;
  for (const { path, message } of problems.slice(0, PROBLEMS_SHOWN)) warn(`${path}: ${message}`);
  if (problems.length > PROBLEMS_SHOWN) warn(`--json lists ${counted(problems.length - PROBLEMS_SHOWN, "more file")}.`);
  if (skippedLines > 0) warn(`Skipped ${counted(skippedLines, "damaged or oversized line")}.`);
  if (files + unchanged === 0) return "No transcripts found. Name a file or a folder: repertoire import PATH";
  if (files === 0) return `Nothing new in ${counted(unchanged, "transcript")}.`;
  const found = [
    counted(imported.skillUses, "skill use"),
    counted(imported.errors, "error"),
    counted(imported.interruptions, "interruption"),
    counted(imported.corrections, "correction"),
  ];
  return [
    `Read ${counted(files, "transcript")}: ${counted(tasks, "new task")}, ${figure(updated)} updated, ${figure(known)} already known.`,
    `Found ${found.join(", ")}.`,
    ...imported.proposals.map(
      ({ id, skill }) => `A repeated correction became an unverified proposal for ${skill}: repertoire proposals ${id}`,
    ),
    "`repertoire doctor` shows which skills go unused or were passed over.",
  ].join("\n");
}

function describeForgotten(forgotten: Forgotten): string {
  const { dryRun, tasks, requests, runs, proposals, marks, examples, keptInSkills } = forgotten;
  const counts = Object.entries({ task: tasks, request: requests, run: runs, proposal: proposals, mark: marks });
  const what = `${counts.map(([noun, count]) => counted(count, noun)).join(", ")} and the examples of ${counted(examples, "skill")}`;
  if (keptInSkills.length > 0) {
    warn(`What was learned from this text stays in ${keptInSkills.join(", ")}, and in the history of versions.`);
  }
  return `${dryRun ? "Would remove" : "Removed"} the text of ${what}. The hosts' own transcripts are not touched.`;
}

function describeRecorded(result: Recorded): string {
  const { recorded, successes, failures, unknown, inferred, uncovered, unknownSkills } = result;
  if (unknownSkills.length > 0) warn(`The library has no skill named ${unknownSkills.join(", ")}.`);
  const unmatched = uncovered > 0 ? ` ${uncovered} named no skill and fit none; --skill names one.` : "";
  const attributed = inferred > 0 ? ` ${inferred} named no skill and got one by routing.` : "";
  return `Recorded ${counted(recorded, "task")}: ${successes} succeeded, ${failures} failed, ${unknown} unknown.${attributed}${unmatched}`;
}

async function describeFailures(groups: readonly FailureGroup[]): Promise<string> {
  if (groups.length === 0) return "No failures are recorded.";
  const rows = groups.map(({ count, skill, cause, lastAt, summary }) => ({
    failures: count,
    skill: skill ?? "(none)",
    cause,
    latest: day(lastAt),
    "what happened": summary,
  }));
  return table(rows);
}

function describeTally(tally: Tally | null): string {
  if (!tally) return "no recorded tasks";
  const { runs, successes, failures, environmental, successRate } = tally;
  const others = Object.entries({
    "failed by the environment": environmental,
    unknown: runs - successes - failures - environmental,
  });
  return [
    `${successes} of ${successes + failures} succeeded${successRate === null ? "" : ` (${percent(successRate)})`}`,
    ...others.filter(([, count]) => count > 0).map(([how, count]) => `${count} ${how}`),
  ].join(", ");
}

async function describeHistory(history: History): Promise<string> {
  const { skill, version, settled, overall, sinceChange, versions, failures, changes, proposals } = history;
  const state = version === null ? " (not in the library)" : settled ? " (settled)" : "";
  const parts = [`${skill}${state}: ${describeTally(overall)}.`, await describeFailures(failures)];
  if (changes.length > 0) {
    const rows = changes.map(({ at, kind, from, to, actor, reason }) => ({
      date: day(at),
      change: kind,
      from,
      to,
      by: actor,
      why: reason,
    }));
    parts.push(await table(rows), `Since the last change: ${describeTally(sinceChange)}.`);
  }
  if (versions.length > 1) {
    const rows = versions.map((row) => ({
      version: `${row.version ?? "unknown"}${row.version && row.version === version ? " (now)" : ""}`,
      "first run": day(row.firstAt),
      outcomes: describeTally(row),
    }));
    parts.push(await table(rows));
  }
  const others = proposals.filter(({ registered }) => !registered);
  if (others.length > 0)
    parts.push(await table(others.map(({ id, status, summary }) => ({ proposal: id, status, summary }))));
  return parts.join("\n\n");
}
