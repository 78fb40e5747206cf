import type { Command } from "commander";
import { invalid } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import { lazyImport } from "../../../base/lazy-import.js";
import type { Text } from "../../../base/messages/message.js";
import type { Worded } from "../../../base/messages/worded.js";
import type { Estimate, Learned } from "../../../evolve/learn/learn.js";
import { describeCost } from "../../../models/budget.js";
import { learning } from "../../../operations/learning.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { mayAsk } from "../confirm.js";
import { commandsFor, type Typed } from "../derive.js";
import { labelled, say } from "../language.js";
import { messages } from "../learn-messages.js";
import { perform } from "../perform.js";
import { isJson, show, withWorkspace } from "../program.js";
import { agreesToSpend, describeQuestions, readAnswers } from "../spending.js";
import { warn } from "../terminal.js";
import { term } from "../terms.js";
import { describeProposal } from "./proposal-report.js";

const { describeLearned, walkThrough } = lazyImport(() => import("../learn-dialogue.js"));

export const learningCommands = commandsFor(learning, {
  learn: {
    extend: (command) => command.option("--answers <file>", "take that agent's answers, as JSON (- for stdin)"),
    action: (typed, command) => withWorkspace(command, (workspace) => runLearn(workspace, typed, command)),
  },
  save: {
    run(workspace, { file }) {
      const [record, ...others] = readJsonRecords(String(file));
      if (!record || others.length > 0) throw invalid(messages.oneSkill());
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
    warn(labelled(term(severity), labelled(path, message)));
    if (severity === "error") process.exitCode = 1;
  }
  if (tokens > 0 && !answers) warn(messages.cost({ cost: describeCost(tokens, settings) }));
  if (questions.length > 0) return show(command, result, () => describeQuestions(questions, "repertoire learn"));

  warn(summaryOf(result));
  if (mayAsk(command) && !answers && !typed.questions) return walkThrough(workspace, proposals, typed, agrees);
  if (proposals.length === 0 && !isJson(command)) return;
  return show(command, result, async () => {
    const described = await Promise.all(proposals.map((one) => describeLearned(one)));
    return [...described, say(messages.next())].join("\n\n");
  });
}

function summaryOf({ tasks, proposals, unjudged, estimate }: Worded<Learned>): Text {
  if (tasks + proposals.length === 0) return messages.noWork();
  const found = messages.found({ tasks, proposals: proposals.length });
  if (unjudged === 0 || estimate) return found;
  return messages.useModel({ found });
}
