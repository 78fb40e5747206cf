import { invalid } from "../../../base/errors.js";
import { lazyImport } from "../../../base/lazy-import.js";
import type { Text } from "../../../base/messages/message.js";
import { runs } from "../../../operations/runs.js";
import type { RunView } from "../../../run/run-view.js";
import type { ChangedRun } from "../../../run/runs.js";
import { commandsFor } from "../derive.js";
import { table } from "../table.js";
import { warn } from "../terminal.js";
import { messages } from "./runs-messages.js";

const { describeScriptResult } = lazyImport(() => import("../../../run/scripts/run-script.js"));

export const runCommands = commandsFor(
  runs,
  {
    "runs/start": { report: describeRun },
    "runs/show": { report: describeRun },
    "runs/advance": { report: describeRun },
    "runs/back": { report: describeRun },
    "runs/rule-out": { report: describeRun },
    "runs/finish": {
      extend: (command) => command.option("--unknown", "nobody knows how it went"),
      async action(_typed, command, usual) {
        if (Object.keys(command.opts()).length === 1) return usual();
        throw invalid(messages.oneOutcome());
      },
      report: describeRun,
    },
    "runs/list": { report: describeRuns },
    reference: {
      report({ text, nextOffset }) {
        if (nextOffset !== undefined) warn(messages.fileGoesOn({ offset: nextOffset }));
        return text;
      },
    },
    "runs/script": {
      report: (result) => describeScriptResult(result),
      failed({ sandbox, exitCode }) {
        if (!sandbox) warn(messages.noSandbox());
        return exitCode !== 0;
      },
    },
  },
  { run: "carry a skill step by step, with progress that is kept" },
);

function describeRun({ resume, tools, changed }: RunView & Partial<ChangedRun>): Text {
  if (changed === false) warn(messages.unchanged());
  return tools.length > 0 ? messages.withTools({ resume, tools }) : resume;
}

async function describeRuns({ runs }: { runs: readonly RunView[] }): Promise<Text> {
  if (runs.length === 0) return messages.noRuns();
  const rows = runs.map(({ id, skill, status, task, current_progress: { done, total } }) => ({
    run: id,
    skill,
    status,
    steps: `${done.length}/${total}`,
    task,
  }));
  return table(rows);
}
