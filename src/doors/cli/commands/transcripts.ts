import type { Command } from "commander";
import { counted, figure, percent } from "../../../base/text.js";
import type { Stats } from "../../../doctor/stats.js";
import type { Imported } from "../../../evolve/observe/import.js";
import type { ForgetOptions, Forgotten } from "../../../upkeep/forget/forget.js";
import { respond, show, wholeNumber, withWorkspace } from "../action.js";
import { answer } from "../answer.js";
import { table } from "../table.js";
import { warn } from "../terminal.js";

const PROBLEMS_SHOWN = 10;

export function transcriptCommands(program: Command): void {
  program
    .command("import [path...]")
    .summary("learn from your coding agents' transcripts")
    .description("learn from transcripts of Claude Code, Codex and Gemini CLI (default: the hosts' own folders)")
    .action(async (paths: string[], _options, command: Command) => {
      const { importAndPropose } = await import("../../../evolve/observe/import.js");
      const imported = await withWorkspace(command, (workspace) => importAndPropose(workspace, { paths }));
      await show(command, imported, describeImported);
      if (imported.problems.some(({ severity }) => severity === "error")) process.exitCode = 1;
    });

  program
    .command("stats [skill]")
    .description("count loads, outcomes and tokens saved, by skill")
    .option("--days <count>", "only the last so many days", wholeNumber(1))
    .action(async (skill: string | undefined, { days }: { days?: number }, command: Command) => {
      const { collectStats } = await import("../../../doctor/stats.js");
      await respond(command, (workspace) => collectStats(workspace, { skill, days }), describeStats);
    });

  program
    .command("forget")
    .summary("remove stored text for good")
    .description("remove stored text for good, and keep its counts; conditions combine")
    .option("--all", "all of it")
    .option("--older-than <days>", "what happened more than so many days ago", wholeNumber(0))
    .option("--session <id>", "one conversation")
    .option("--skill <name>", "what used this skill")
    .option("--matching <text>", "what contains this text")
    .option("--dry-run", "count, and remove nothing")
    .action(async (options: ForgetOptions, command: Command) => {
      const { forget } = await import("../../../operations/transcripts/operations.js");
      await answer(command, forget, options, describeForgotten);
    });
}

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

function describeForgotten({ dryRun, tasks, requests, runs, proposals, keptInSkills }: Forgotten): string {
  const what = `${counted(tasks, "task")}, ${counted(requests, "request")}, ${counted(runs, "run")} and ${counted(proposals, "proposal")}`;
  if (keptInSkills.length > 0) {
    warn(`What was learned from this text stays in ${keptInSkills.join(", ")}, and in the history of versions.`);
  }
  return `${dryRun ? "Would remove" : "Removed"} the text of ${what}. The hosts' own transcripts are not touched.`;
}

async function describeStats({
  requests,
  tasks,
  measuredRequests,
  tokensSent,
  tokensSaved,
  skills,
}: Stats): Promise<string> {
  if (requests + tasks === 0) return "Nothing is recorded yet. `repertoire import` reads your agents' transcripts.";
  const used = skills.filter((row) => skills.length === 1 || row.loads + row.tasks > 0);
  const rows = used.map((row) => [
    row.name,
    ...[row.loads, row.tasks, row.successes, row.failures, row.unknown].map(figure),
    row.successRate === null ? "" : percent(row.successRate),
    ...[row.corrections, row.tokensSaved].map(figure),
  ]);
  const header = ["skill", "loads", "tasks", "succeeded", "failed", "unknown", "rate", "corrected", "tokens saved"];
  const inferred = used.reduce((sum, row) => sum + row.inferredOutcomes, 0);
  const unused = skills.length - used.length;
  return [
    used.length > 0 && `${await table(header, rows)}\n`,
    `In all: ${counted(requests, "request")}, ${counted(tasks, "task")}.`,
    unused > 0 && `Not used: ${counted(unused, "skill")}.`,
    inferred > 0 && `Inferred from transcripts, not reported: ${counted(inferred, "outcome")}.`,
    measuredRequests > 0 &&
      `Sent about ${figure(tokensSent)} tokens in ${counted(measuredRequests, "request")}, and saved about ${figure(tokensSaved)} against sending every skill each time.`,
  ]
    .filter(Boolean)
    .join("\n");
}
