import { brief, counted, figure, percent } from "../../../base/text.js";
import type { LoggedRequest } from "../../../doctor/log.js";
import type { Stats } from "../../../doctor/stats.js";
import { activity } from "../../../operations/activity.js";
import { commandsFor } from "../derive.js";
import { table } from "../table.js";

const REQUEST_CHARACTERS = 100;

export const activityCommands = commandsFor(activity, {
  log: { report: ({ requests }) => requests.map(describeRequest).join("\n") || "No request is logged yet." },
  stats: { report: describeStats },
});

function describeRequest({ at, source, request, tokens, ...got }: LoggedRequest): string {
  // This locale writes the local time as 2026-03-01 14:05.
  const time = new Date(at).toLocaleString("sv", { dateStyle: "short", timeStyle: "short" });
  const reasonFor = (skill: string): string => {
    const reason = got.reasons.find((one) => one.skill === skill);
    const parts = reason && [
      reason.verdict,
      reason.channel && `by ${reason.channel}`,
      `score ${reason.score.toFixed(2)}`,
      reason.sure && got.offered.includes(skill) && "but it is too long, or only its host can load it",
    ];
    return parts ? `: ${parts.filter(Boolean).join(", ")}` : "";
  };
  const fateOf = (skill: string): string =>
    got.taken.includes(skill)
      ? "offered, and taken up"
      : got.passed.includes(skill)
        ? "offered, passed over"
        : "offered";
  const unoffered = got.taken.filter((skill) => !got.offered.includes(skill) && !got.loaded.includes(skill));
  return [
    `${time}  ${source}  ${brief(request, REQUEST_CHARACTERS) || "(text not kept)"}${tokens ? `  (+${figure(tokens)} tokens)` : ""}`,
    ...got.loaded.map((skill) => `  ${skill} (loaded)${reasonFor(skill)}`),
    ...got.offered.map((skill) => `  ${skill} (${fateOf(skill)})${reasonFor(skill)}`),
    ...unoffered.map((skill) => `  ${skill} (loaded by the agent)`),
  ].join("\n");
}

async function describeStats(stats: Stats): Promise<string> {
  const { requests, tasks, measuredRequests, skills } = stats;
  if (requests + tasks === 0) return "Nothing is recorded yet. `repertoire import` reads your agents' transcripts.";
  const used = skills.filter((row) => skills.length === 1 || row.loads + row.tasks > 0);
  const rows = used.map((row) => ({
    skill: row.name,
    loads: figure(row.loads),
    tasks: figure(row.tasks),
    succeeded: figure(row.successes),
    failed: figure(row.failures),
    unknown: figure(row.unknown),
    rate: row.successRate === null ? "" : percent(row.successRate),
    corrected: figure(row.corrections),
  }));
  const inferred = used.reduce((sum, row) => sum + row.inferredOutcomes, 0);
  const unused = skills.length - used.length;
  return [
    used.length > 0 && `${await table(rows)}\n`,
    `In all: ${counted(requests, "request")}, ${counted(tasks, "task")}.`,
    unused > 0 && `Not used: ${counted(unused, "skill")}.`,
    inferred > 0 && `Inferred from transcripts, not reported: ${counted(inferred, "outcome")}.`,
    measuredRequests > 0 && describeTokens(stats),
  ]
    .filter(Boolean)
    .join("\n");
}

function describeTokens({ measuredRequests, tokensSent, tokensSpared, tokensSaved }: Stats): string {
  const added = `Added about ${figure(tokensSent)} tokens over ${counted(measuredRequests, "request")}`;
  if (tokensSpared === 0) return `${added}, and saved none: no host's own listing was shrunk.`;
  const net = `${figure(Math.abs(tokensSaved))} ${tokensSaved < 0 ? "more" : "fewer"} than the hosts would have sent`;
  return `${added}, and took about ${figure(tokensSpared)} out of the hosts' listings: ${net}.`;
}
