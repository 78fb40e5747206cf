import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { failed } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import { firstOf } from "../../base/messages/catalogue.js";
import type { Message } from "../../base/messages/message.js";
import { isInside, realFolder } from "../../base/paths.js";
import { brief } from "../../base/text.js";
import { hosts } from "../../hosts/registry.js";
import { projectOf } from "../../library/projects.js";
import { parseFiles } from "../../library/read-skill.js";
import { type SkillFile, writeSkillFiles } from "../../library/skill-files.js";
import type { Ask } from "../../models/ask.js";
import type { Task } from "../../records/task.js";
import type { Workspace } from "../../workspace/workspace.js";
import { openAgent } from "./agents.js";
import { graderOf } from "./command.js";
import { Meter } from "./cost.js";
import { type EvalCase, readableCasesOf } from "./eval-cases.js";
import { type AgentTrials, type Attempt, type Evaluator, type Graded, gradedBy } from "./evaluator.js";
import { changesIn, judge, timesOfFiles } from "./judge.js";
import { messages } from "./messages.js";
import { caseFor, findRecord, hasCommit, restoreProject, type Setting } from "./replay.js";

/** One pair. A run's cost is known only when it ends, so each further one under way could pass the cap. */
const RUNS_AT_ONCE = 2;

/** An agent does each task, and a checker or its own model grades what it did. */
export async function agentEvaluator(workspace: Workspace, choice: AgentTrials): Promise<Evaluator> {
  const { agent: name, checker, evals = false, cases = [] } = choice;
  const agent = await openAgent(workspace, name);
  const check = checker ? graderOf(workspace, checker) : undefined;
  const { model, modelUrl, tokenBudget, trialConcurrency } = workspace.settings;
  const meter = new Meter(choice.tokens ?? { cap: tokenBudget, spent: 0 }, workspace.home, agent);
  const told = new Set<string>();

  function tellOnce(message: Message): void {
    if (!told.has(message.en)) workspace.notice(message);
    told.add(message.en);
  }

  function refuse(calls: readonly string[]): never {
    const named = firstOf([...new Set(calls.map((call) => brief(call, 80)))], 3);
    const message = messages.refusedCalls({ agent: agent.title, calls: named });
    tellOnce(message);
    throw failed(message);
  }

  function canReplay(task: Task): boolean {
    // A checker may know how to grade a task that belongs to no project.
    if (hasCommit(task) || (check && !task.project)) return true;
    tellOnce(messages.noCommit());
    return false;
  }

  async function grade(attempt: Attempt, suite: readonly SkillFile[], pay: (tokens?: number) => void): Promise<Graded> {
    const { task, skillDir, workDir, signal } = attempt;
    const written = [...cases, ...readableCasesOf(suite)].find(({ prompt }) => prompt === task);
    const record = written ? undefined : await findRecord(workspace, task);
    const hidden = await hiddenFolders(workspace, suite, workDir, record?.project);
    const setting = record
      ? await restoreProject(workspace, record, workDir, hidden)
      : placeInputs(written ?? caseFor(task), suite, workDir);
    // The agent must not read the answers.
    if (skillDir) rmSync(join(skillDir, "evals"), { recursive: true, force: true });

    const before = timesOfFiles(workDir);
    const reply = await agent.perform({ ...attempt, task: setting.prompt }, hidden).catch((error: unknown) => {
      pay();
      throw error;
    });
    pay(reply.tokens);
    if (reply.refused.length > 0) refuse(reply.refused);
    const output = reply.text;
    if (check) {
      const { score, work } = gradedBy(await check.grade({ ...attempt, output }));
      return { score, work: { ...work, output } };
    }

    const ask: Ask = async (prompt) => {
      const { text, tokens } = await agent.call(prompt, signal);
      pay(tokens ?? 0);
      return text;
    };
    const files = await changesIn(workDir, before, setting);
    const { shareMet, failed } = await judge(ask, written ?? caseFor(task, record), { ...reply, files }, signal);
    // A task that would need its correction again has failed.
    return { score: written ? shareMet : Math.floor(shareMet), work: { output, failed } };
  }

  return {
    id: contentHash(JSON.stringify([name, name === "builtin" && [model, modelUrl], check?.id, cases, "sandboxed"])),
    needsCases: evals && !check,
    concurrency: Math.min(RUNS_AT_ONCE, trialConcurrency),
    canReplay,
    affordableRuns: () => meter.affordableRuns,
    grade: (attempt, suite) => meter.count((pay) => grade(attempt, suite, pay)),
  };
}

/** Our own records, and wherever the skill may be installed. */
async function hiddenFolders(
  workspace: Workspace,
  suite: readonly SkillFile[],
  workDir: string,
  taskFolder = workspace.cwd,
): Promise<string[]> {
  const project = projectOf(workspace, taskFolder).top;
  const { name } = parseFiles(suite, "skill").fields;
  const installed = (await workspace.catalog.current()).find(name)?.path;
  const tops = [
    ...hosts.flatMap((host) => [host.folder(workspace), join(project, host.projectFolder)]),
    ...[workspace.userHome, project].map((top) => join(top, ".agents")),
  ];
  const copies = tops.map((top) => join(top, "skills", basename(installed ?? name)));
  const folders = [workspace.home, ...(installed ? [installed] : []), ...copies].map(realFolder);
  return [...new Set(folders)].filter((folder) => !isInside(folder, workDir));
}

function placeInputs({ prompt, files }: EvalCase, suite: readonly SkillFile[], workDir: string): Setting {
  const inputs = files.map((path) => {
    const file = suite.find((other) => other.path === path.replace(/^\.\//, ""));
    if (!file) throw failed(messages.missingInput({ path }));
    return file;
  });
  writeSkillFiles(workDir, inputs);
  return { prompt: inputs.length > 0 ? `${prompt}\n\nFiles: ${inputs.map(({ path }) => path).join(", ")}` : prompt };
}
