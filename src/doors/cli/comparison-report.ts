import { html } from "hono/html";
import { brief, counted, figure, percent } from "../../base/text.js";
import type { Finding, FolderComparison } from "../../evolve/compare/compare.js";
import type { TaskReport, VersionReport } from "../../evolve/compare/task-reports.js";
import { table } from "./table.js";

const HEADINGS: Readonly<Record<Finding, string>> = {
  better: "The new version is better",
  worse: "The new version is worse",
  "no-difference": "No difference was found",
  unclear: "It is too early to tell",
  "not-run": "The evaluator did not run",
};

const TASKS_SHOWN = 20;

function summaryOf({ finding, reason, current, candidate }: FolderComparison): string {
  // The gate's reason speaks only of a gain.
  const loss = `It scored ${percent(candidate)} against ${percent(current)}: a loss, beyond noise.`;
  return `${HEADINGS[finding]}. ${finding === "worse" ? loss : reason}`;
}

function figuresOf({ runs, score, tokens, seconds }: VersionReport): string {
  const cost = [tokens && `${figure(Math.round(tokens))} tokens`, seconds && `${seconds.toFixed(1)} s`];
  return [`${percent(score)} in ${counted(runs, "run")}`, ...cost.filter(Boolean)].join(", ");
}

const faultsOf = ({ failed, runs }: VersionReport): string[] =>
  failed.map((fault) => `failed ${fault.runs} of ${runs}: ${fault.text}`);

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
    .map((lines) => lines.join("\n  new "));
  const more = comparison.tasks.length - shown.length;
  const rest = more > 0 ? [`--report FILE also shows the other ${counted(more, "task")}.`] : [];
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
  const body = html`<table border="1" cellpadding="8" width="100%"><tr><th>Old</th><th>New</th></tr>${comparison.tasks.map(rows)}</table>`;
  return `<div>${head}${body}</div>`.replace(/\r\n?|\n/g, "&#10;").concat("\n");
}
