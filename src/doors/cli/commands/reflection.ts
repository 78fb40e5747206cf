import { type Command, Option } from "commander";
import { readJsonRecords } from "../../../base/json-records.js";
import { counted, percent } from "../../../base/text.js";
import type { FailureGroup } from "../../../evolve/reflect/failure-groups.js";
import type { History } from "../../../operations/reflection/history.js";
import type { Recorded } from "../../../operations/reflection/record.js";
import type { Tally } from "../../../records/statistics.js";
import { respond, wholeNumber } from "../action.js";
import { answer } from "../answer.js";
import { collect } from "../program.js";
import { day, table } from "../table.js";
import { warn } from "../terminal.js";

interface RecordOptions {
  readonly skill?: string[];
  readonly success?: boolean;
  readonly failure?: string;
}

export function reflectionCommands(program: Command): void {
  program
    .command("record <file...>")
    .summary("record how tasks went")
    .description("record how tasks went: JSON, JSON Lines, OpenAI-style messages or ATIF (- for stdin)")
    .option("--skill <name>", "the skill of records that name none (repeatable)", collect)
    .addOption(new Option("--success", "records that give no outcome succeeded").conflicts("failure"))
    .option("--failure <text>", "records that give no outcome failed in this way")
    .action(async (files: string[], { skill, ...outcome }: RecordOptions, command: Command) => {
      const { recordTasks } = await import("../../../operations/reflection/record.js");
      const records = files.flatMap(readJsonRecords);
      await respond(
        command,
        (workspace) => recordTasks(workspace, records, { skills: skill, ...outcome }),
        describeRecorded,
      );
    });

  program
    .command("failures [skill]")
    .description("group failures by cause")
    .option("--days <days>", "only tasks of the last so many days", wholeNumber(1))
    .option("--limit <groups>", "the most groups (default: 50)", wholeNumber(1, 1_000))
    .action(async (skill: string | undefined, options, command: Command) => {
      const { failures } = await import("../../../operations/reflection/history.js");
      await answer(command, failures, { skill, ...options }, ({ groups }) => describeFailures(groups));
    });

  program
    .command("history <skill>")
    .summary("tell where a skill failed and what was patched")
    .description("tell where a skill failed, what was patched, and how it has done since")
    .action(async (skill: string, _options, command: Command) => {
      const { history } = await import("../../../operations/reflection/history.js");
      await answer(command, history, { skill }, describeHistory);
    });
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
  const rows = groups.map(({ count, skill, cause, lastAt, summary }) => [
    count,
    skill ?? "(none)",
    cause,
    day(lastAt),
    summary,
  ]);
  return table(["failures", "skill", "cause", "latest", "what happened"], rows);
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
    const rows = changes.map(({ at, kind, from, to, actor, reason }) => [
      day(at),
      kind,
      from ?? "",
      to ?? "",
      actor,
      reason,
    ]);
    parts.push(await table(["date", "change", "from", "to", "by", "why"], rows));
    parts.push(`Since the last change: ${describeTally(sinceChange)}.`);
  }
  if (versions.length > 1) {
    const rows = versions.map((row) => [
      `${row.version ?? "unknown"}${row.version && row.version === version ? " (now)" : ""}`,
      day(row.firstAt),
      describeTally(row),
    ]);
    parts.push(await table(["version", "first run", "outcomes"], rows));
  }
  const others = proposals.filter(({ registered }) => !registered);
  if (others.length > 0) {
    parts.push(
      await table(
        ["proposal", "status", "summary"],
        others.map(({ id, status, summary }) => [id, status, summary]),
      ),
    );
  }
  return parts.join("\n\n");
}
