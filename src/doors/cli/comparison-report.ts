import { html } from "hono/html";
import { sentences } from "../../base/messages/catalogue.js";
import type { Text } from "../../base/messages/message.js";
import { brief } from "../../base/text.js";
import type { Finding, FolderComparison } from "../../evolve/compare/compare.js";
import type { TaskReport, VersionReport } from "../../evolve/compare/task-reports.js";
import { messages } from "./commands/verification-messages.js";
import { say } from "./language.js";
import { table } from "./table.js";
import { term } from "./terms.js";

const HEADINGS: Readonly<Record<Finding, Text>> = {
  better: messages.better(),
  worse: messages.worse(),
  "no-difference": messages.noDifference(),
  unclear: messages.unclear(),
  "not-run": messages.notRun(),
};

const TASKS_SHOWN = 20;

function summaryOf({ finding, reason, current, candidate }: FolderComparison): string {
  // The gate's reason speaks only of a gain.
  const loss = messages.loss({ candidate, current });
  return say(sentences(HEADINGS[finding], finding === "worse" ? loss : reason));
}

function figuresOf({ runs, score, tokens, seconds }: VersionReport): string {
  const cost = [
    tokens && messages.tokens({ tokens: Math.round(tokens) }),
    seconds && messages.seconds({ seconds: seconds.toFixed(1) }),
  ];
  return say(
    messages.figures({ figures: [messages.score({ score, count: runs }), ...cost.flatMap((part) => part || [])] }),
  );
}

const faultsOf = ({ failed, runs }: VersionReport): string[] =>
  failed.map((fault) => say(messages.fault({ failures: fault.runs, runs, text: fault.text })));

/** For a terminal: the scores of each task, and what the new version failed. */
export async function describeComparison(comparison: FolderComparison): Promise<string> {
  const shown = comparison.tasks.slice(0, TASKS_SHOWN);
  const rows = shown.map(({ task, current, candidate }) => ({
    old: figuresOf(current),
    new: figuresOf(candidate),
    task: brief(task, 80),
  }));
  const faults = shown
    .filter(({ candidate }) => candidate.failed.length > 0)
    .map(({ task, candidate }) => [brief(task, 80), ...faultsOf(candidate).map((fault) => brief(fault, 200))])
    .map((lines) => lines.join(`\n  ${term("new")} `));
  const more = comparison.tasks.length - shown.length;
  const rest = more > 0 ? [say(messages.moreTasks({ count: more }))] : [];
  return [...(rows.length > 0 ? [await table(rows)] : []), ...faults, ...rest, summaryOf(comparison)].join("\n\n");
}

/** HTML with no blank line in it, so that a browser and a Markdown page both show users' text as text. */
export function comparisonPage(comparison: FolderComparison): string {
  const cell = (version: VersionReport): unknown =>
    html`<td width="50%" valign="top"><p>${figuresOf(version)}</p><ul>${faultsOf(version).map((fault) => html`<li>${fault}</li>`)}</ul>${version.output && text(version.output)}</td>`;
  const text = (content: string): unknown => html`<pre style="white-space: pre-wrap">${content}</pre>`;
  const rows = ({ task, current, candidate }: TaskReport): unknown =>
    html`<tr><th colspan="2" align="left">${text(task)}</th></tr><tr>${cell(current)}${cell(candidate)}</tr>`;
  const head = html`<meta charset="utf-8"><h2>${summaryOf(comparison)}</h2>`;
  const body = html`<table border="1" cellpadding="8" width="100%"><tr><th>${say(messages.old())}</th><th>${say(messages.new())}</th></tr>${comparison.tasks.map(rows)}</table>`;
  return `<div>${head}${body}</div>`.replace(/\r\n?|\n/g, "&#10;").concat("\n");
}
