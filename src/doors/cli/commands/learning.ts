import type { Command } from "commander";
import { RepertoireError } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import { lazyImport } from "../../../base/lazy-import.js";
import { counted } from "../../../base/text.js";
import type { Estimate, Learned } from "../../../evolve/learn/learn.js";
import { describeCost } from "../../../models/budget.js";
import { learning } from "../../../operations/learning.js";
import { perform } from "../../../operations/operation.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { commandsFor, type Typed } from "../derive.js";
import { isJson, show, withWorkspace } from "../program.js";
import { agreesToSpend, describeQuestions, readAnswers } from "../spending.js";
import { warn } from "../terminal.js";
import { describeProposal } from "./review.js";

const { describeLearned, walkThrough } = lazyImport(() => import("../learn-dialogue.js"));

export const learningCommands = commandsFor(learning, {
  learn: {
    extend: (command) => command.option("--answers <file>", "take that agent's answers, as JSON (- for stdin)"),
    action: (typed, command) => withWorkspace(command, (workspace) => runLearn(workspace, typed, command)),
  },
  save: {
    run(workspace, { file }) {
      const [record, ...others] = readJsonRecords(String(file));
      if (!record || others.length > 0) throw new RepertoireError("invalid", "Give one skill, as one JSON object.");
      return perform(workspace, learning.save, { skill: record.value as Record<string, unknown> });
    },
    report: describeProposal,
    failed: ({ status }) => status !== "open" && status !== "registered",
  },
});

async function runLearn(workspace: Workspace, typed: Typed<typeof learning.learn>, command: Command): Promise<void> {
  const { settings } = workspace;
  const answers = typed.answers && readAnswers(String(typed.answers));
  const agrees = (estimate: Estimate): Promise<boolean> => agreesToSpend(command, settings, typed, estimate);
  const result = await perform(workspace, learning.learn, { ...typed, answers, agrees });
  const { proposals, questions, imported, tokens } = result;
  for (const { path, severity, message } of imported?.problems ?? []) {
    warn(`${severity}: ${path}: ${message}`);
    if (severity === "error") process.exitCode = 1;
  }
  if (tokens > 0 && !answers) warn(`That cost ${describeCost(tokens, settings)}.`);
  if (questions.length > 0) return show(command, result, () => describeQuestions(questions, "repertoire learn"));

  warn(summaryOf(result));
  const mayAsk = !isJson(command) && process.stdin.isTTY && !answers && !typed.questions;
  if (mayAsk) return walkThrough(workspace, proposals, typed, agrees);
  if (proposals.length === 0 && !isJson(command)) return;
  return show(command, result, async () => {
    const next = "`repertoire proposals ID` shows one, and `approve`, `verify` or `reject` settles it.";
    return [...(await Promise.all(proposals.map((one) => describeLearned(one)))), next].join("\n\n");
  });
}

function summaryOf({ tasks, proposals, unjudged, estimate }: Learned): string {
  const found = `Looked at ${counted(tasks, "task")}: ${counted(proposals.length, "proposal")}.`;
  if (unjudged === 0 || estimate) return found;
  return `${found} A model finds more and writes better: name one with \`--with\`, or ask your agent to run \`repertoire learn --questions\`.`;
}
