import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { contentHash } from "../../base/hash.js";
import { runHeadless } from "../../hosts/headless.js";
import { isSkillFileName, type SkillFile, writeSkillFiles } from "../../library/skill-files.js";
import type { Ask } from "../../models/ask.js";
import { askHost, askModel } from "../../models/ask.js";
import type { Workspace } from "../../workspace/workspace.js";
import { graderOf } from "./command.js";
import { readableCasesOf } from "./eval-cases.js";
import { type AgentEvaluator, type Attempt, type Evaluator, scoreOf } from "./evaluator.js";
import { gradeByCase } from "./grade-by-case.js";

interface Agent {
  /** Does the task in `workDir`, and gives its last message. */
  perform(attempt: Attempt): Promise<string>;
  /** Its model, with no tools. */
  readonly ask: Ask;
}

/** An agent does each task, and a checker or the skill's own evals grade what it did. */
export async function agentEvaluator(
  workspace: Workspace,
  { agent: name, checker }: AgentEvaluator,
): Promise<Evaluator> {
  const agent = name === "builtin" ? await builtInAgent(workspace) : headlessAgent(workspace, name);
  const check = checker ? graderOf(workspace, checker) : undefined;
  const { model, modelUrl } = workspace.settings;
  return {
    id: contentHash(JSON.stringify([name, name === "builtin" && [model, modelUrl], check?.id])),
    needsCases: !check,
    async score(attempt, suite) {
      const evalCase = readableCasesOf(suite).find(({ prompt }) => prompt === attempt.task);
      const inputs = (evalCase?.files ?? []).map((path) => inputFile(suite, path));
      writeSkillFiles(attempt.workDir, inputs);
      // The agent must not read the answers.
      if (attempt.skillDir) rmSync(join(attempt.skillDir, "evals"), { recursive: true, force: true });
      const listing = inputs.length > 0 ? `\n\nFiles: ${inputs.map(({ path }) => path).join(", ")}` : "";
      const output = await agent.perform({ ...attempt, task: attempt.task + listing });

      if (check) return scoreOf(await check.grade({ ...attempt, output }));
      if (!evalCase) throw new Error("The skill's evals have no case for this task.");
      return gradeByCase(agent.ask, evalCase, { ...attempt, output }, inputs);
    },
  };
}

function inputFile(suite: readonly SkillFile[], path: string): SkillFile {
  const file = suite.find((other) => other.path === path.replace(/^\.\//, ""));
  if (!file) throw new Error(`An eval names ${path}, which is not in the skill's folder.`);
  return file;
}

async function builtInAgent(workspace: Workspace): Promise<Agent> {
  const { requireModel } = await import("../../run/agent/ask.js");
  const { attemptTask } = await import("../../run/agent/attempt-task.js");
  const model = await requireModel(workspace);
  return {
    perform: async ({ task, skillDir, workDir: cwd, signal }) =>
      (await attemptTask(workspace, { task, skillDir, cwd, model, signal })).text,
    ask: askModel(model),
  };
}

function headlessAgent({ variables, settings }: Workspace, host: string): Agent {
  const common = { host, variables, timeoutMs: settings.trialTimeoutSeconds * 1_000 };
  return {
    async perform({ task, skillDir, workDir: cwd, signal }) {
      // A host reads only below its working folder.
      const copy = join(cwd, ".skill");
      if (skillDir) cpSync(skillDir, copy, { recursive: true });
      const text = skillDir && readFileSync(join(skillDir, readdirSync(skillDir).find(isSkillFileName)!), "utf8");
      const prompt = text
        ? `Follow this skill, whose files are in ${copy}.\n\n<skill>\n${text}\n</skill>\n\nThe task:\n${task}`
        : task;
      const reply = await runHeadless({ ...common, prompt, cwd, signal, tools: "workspace" });
      // Whoever grades must not see which version ran.
      rmSync(copy, { recursive: true, force: true });
      return reply.text;
    },
    ask: askHost(host, variables, settings.trialTimeoutSeconds),
  };
}
