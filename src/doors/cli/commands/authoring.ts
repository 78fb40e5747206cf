import { InvalidArgumentError } from "commander";
import { lazyImport } from "../../../base/lazy-import.js";
import type { Text } from "../../../base/messages/message.js";
import type { Worded } from "../../../base/messages/worded.js";
import type { Finding } from "../../../doctor/check.js";
import type { Checkup } from "../../../doctor/doctor.js";
import type { Evaluation } from "../../../doctor/eval/evaluate-routing.js";
import type { SkillDetails } from "../../../library/show-skill.js";
import { authoring } from "../../../operations/authoring.js";
import { commandsFor } from "../derive.js";
import { labelled, lines, say } from "../language.js";
import { perform } from "../perform.js";
import { padded, table } from "../table.js";
import { warn } from "../terminal.js";
import { term } from "../terms.js";
import { messages } from "./authoring-messages.js";

const { requestsInFile } = lazyImport(() => import("../../../doctor/eval/labelled-requests.js"));

const ROWS_SHOWN = 10;
const QUERY_CHARACTERS = 100;

export const authoringCommands = commandsFor(authoring, {
  show: {
    extend: (command) => command.option("--body", "print its text too"),
    report: (skill, { body }) => describeSkill(skill, Boolean(body)),
  },
  new: {
    report: ({ name, path }) => messages.created({ path, skill: name }),
  },
  doctor: {
    extend: (command) =>
      command
        .option("--all", "show every finding, not only the few most worth fixing")
        .option("--strict", "exit 1 on suggestions too"),
    report: (checkup, { all, skills }) => describeCheckup(checkup, Boolean(all || skills?.length)),
    failed: ({ summary }, { strict }) => summary.some(({ severity }) => strict || severity !== "suggestion"),
  },
  eval: {
    extend: (command) =>
      command
        .option("--min-hit <rate>", "exit 1 if Hit@1 is lower, such as 0.9 or 90%", rate)
        .option("--min-recall <rate>", "exit 1 if recall is lower", rate)
        .option("--max-false-loads <rate>", "exit 1 if false loads are more frequent", rate)
        .option("--strict", "exit 1 on any miss"),
    async run(workspace, { files, skill, examples, k }) {
      const snapshot = await workspace.catalog.current();
      const lists = await Promise.all((files as string[]).map((file) => requestsInFile(snapshot, file, skill)));
      return perform(workspace, authoring.eval, {
        requests: lists.length > 0 ? lists.flat() : undefined,
        skill,
        examples,
        k,
      });
    },
    report: describeEvaluation,
    failed(evaluation, thresholds) {
      const faults = [...evaluation.problems, ...shortfalls(evaluation, thresholds as Thresholds)];
      for (const fault of faults) warn(fault);
      return faults.length > 0;
    },
  },
});

function describeSkill(skill: SkillDetails, withBody: boolean): string {
  const mode = skill.manualOnly ? messages.manualOnly() : skill.resident ? term("resident") : messages.whenFitting();
  const listed = (indent: string, lists: Record<string, readonly string[]>): string[] =>
    Object.entries(lists)
      .filter(([, items]) => items.length > 0)
      .map(([label, items]) => indent + padded(labelled(term(label), ""), 14 - indent.length / 2) + items.join(", "));
  const { triggers, synonyms, stages, dependencies, brings, tools, files } = skill;
  return [
    say(messages.heading({ skill: skill.name, mode, tokens: skill.tokens })),
    skill.path,
    "",
    `${skill.description} ${skill.whenToUse}`.trim(),
    "",
    ...listed("", { triggers, synonyms, stages, dependencies, brings, tools, files }),
    "",
    ...skill.steps.flatMap(({ number, title, tools, scripts, references }) => [
      `${String(number).padStart(2)}. ${title}`,
      ...listed("    ", { tools, scripts, references }),
    ]),
    ...(withBody ? ["", skill.body.trim()] : []),
  ].join("\n");
}

function describeFinding({ skill, path, message }: Worded<Finding>): string {
  const label = skill ?? path;
  return label ? labelled(label, message) : message;
}

async function describeCheckup(checkup: Worded<Checkup>, all: boolean): Promise<string> {
  const { skills, findings } = checkup;
  const parts = all ? await everyFinding(checkup) : adviceAndCounts(checkup);
  const totals = (["error", "warning", "suggestion"] as const).map((severity) =>
    messages[severity]({ count: findings.filter((finding) => finding.severity === severity).length }),
  );
  parts.push(say(messages.checked({ count: skills, found: findings.length === 0 ? messages.nothingToFix() : totals })));
  return parts.join("\n\n");
}

function adviceAndCounts({ advice, summary }: Worded<Checkup>): string[] {
  const steps = advice.map((finding, at) => `  ${at + 1}. ${describeFinding(finding)}`);
  const counts = summary.map(({ title, severity, count }) =>
    messages.findingCount({ title, found: messages[severity]({ count }) }),
  );
  return [
    [messages.firstSteps(), ...steps],
    [messages.allFindings(), ...counts],
  ].flatMap((part) => (part.length > 1 ? lines(...part) : []));
}

async function everyFinding({ findings, summary, listings }: Worded<Checkup>): Promise<string[]> {
  const parts = summary.map(({ check, title, severity, count }) => {
    const described = findings
      .filter((finding) => finding.check === check && finding.severity === severity)
      .map((finding) => `  ${describeFinding(finding)}`);
    return lines(messages.findingGroup({ title, found: messages[severity]({ count }) }), ...described);
  });
  if (listings.length > 0) {
    const rows = listings.map(({ host, skills, tokens, characters, limit }) => ({
      host,
      skills,
      tokens,
      "": limit && characters > limit ? messages.listingCut({ characters, limit }) : "",
    }));
    parts.push(lines(messages.listingCost(), await table(rows)));
  }
  return parts;
}

interface Thresholds {
  readonly minHit?: number;
  readonly minRecall?: number;
  readonly maxFalseLoads?: number;
  readonly strict?: boolean;
}

const percent = (rate: number | null): Text => (rate === null ? messages.notTested() : `${(100 * rate).toFixed(1)} %`);

async function describeEvaluation(evaluation: Worded<Evaluation>): Promise<string> {
  const { requests, hitAt1, recall, falseLoads, confusedPairs, misses } = evaluation;
  const parts: string[] = [];
  if (misses.length > 0) {
    const rows = misses.slice(0, ROWS_SHOWN).map(({ query, expected = [], not = [], loaded }) => ({
      expected:
        [
          ...expected,
          ...not.filter((name) => loaded.includes(name)).map((name) => say(messages.not({ skill: name }))),
        ].join(", ") || term("none"),
      loaded: loaded.join(", ") || term("none"),
      request: [...query].slice(0, QUERY_CHARACTERS).join(""),
    }));
    const more = misses.length - rows.length;
    parts.push(lines(await table(rows), more > 0 && messages.moreMisses({ count: more })));
  }
  if (confusedPairs.length > 0) {
    const rows = confusedPairs.map(({ count, expected, got }) => ({
      times: count,
      expected,
      "ranked first instead": got,
    }));
    parts.push(await table(rows.slice(0, ROWS_SHOWN)));
  }
  const rates = { hitAt1: percent(hitAt1), recall: percent(recall), falseLoads: percent(falseLoads) };
  return [...parts, say(messages.rates({ count: requests, ...rates }))].join("\n\n");
}

/** A threshold on a rate that no request tests counts as not met, or it could never fail. */
function shortfalls({ hitAt1, recall, falseLoads, misses }: Worded<Evaluation>, thresholds: Thresholds): Text[] {
  const limits = [
    ["Hit@1", hitAt1, thresholds.minHit, "tooLow"],
    [messages.recall(), recall, thresholds.minRecall, "tooLow"],
    [messages.falseLoads(), falseLoads, thresholds.maxFalseLoads, "tooHigh"],
  ] as const;
  const faults = limits.flatMap(([name, value, limit, bound]) => {
    if (limit === undefined) return [];
    const met = value !== null && (bound === "tooLow" ? value - limit : limit - value) > -1e-9;
    return met ? [] : messages[bound]({ name, value: percent(value), bound: percent(limit) });
  });
  return thresholds.strict && misses.length > 0 ? [...faults, messages.missed({ count: misses.length })] : faults;
}

function rate(typed: string): number {
  const [, digits, percent] = /^(\d*\.?\d+)\s*(%?)$/.exec(typed.trim()) ?? [];
  const value = Number(digits) / (percent ? 100 : 1);
  if (value <= 1) return value;
  throw new InvalidArgumentError(say(messages.notRate()));
}
