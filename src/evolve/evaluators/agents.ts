import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { failed } from "../../base/errors.js";
import { onPath } from "../../base/processes.js";
import { runHeadless } from "../../hosts/headless.js";
import type { HeadlessReply } from "../../hosts/host.js";
import { hostsWith, hostWith } from "../../hosts/registry.js";
import { isSkillFileName } from "../../library/skill-files.js";
import { type Call, callHost, callModel } from "../../models/ask.js";
import { findSandbox } from "../../run/scripts/sandbox.js";
import type { Workspace } from "../../workspace/workspace.js";
import { withoutRepository } from "./checkout.js";
import type { AgentEvaluator, Attempt } from "./evaluator.js";
import { messages } from "./messages.js";

/** Whoever does the tasks of a trial. */
export interface Agent {
  readonly name: string;
  readonly title: string;
  /** A guess at one run with its grading, until one has been measured. */
  readonly guessedTokens: number;
  /** Does the task in `workDir`, unable to read the `hidden` folders. */
  perform(attempt: Attempt, hidden: readonly string[]): Promise<HeadlessReply>;
  /** Its model, with no tools. */
  readonly call: Call;
}

/** Where a host finds the version on trial: it reads only below its working folder. */
export const SKILL_COPY = ".skill";

/** It throws if the agent could not do a task safely. */
export function openAgent(workspace: Workspace, name: AgentEvaluator["agent"]): Promise<Agent> {
  return name === "builtin" ? builtInAgent(workspace) : headlessAgent(workspace, name);
}

async function builtInAgent(workspace: Workspace): Promise<Agent> {
  const { requireModel } = await import("../../run/agent/ask.js");
  const { attemptTask } = await import("../../run/agent/attempt-task.js");
  const model = await requireModel(workspace);
  return {
    name: "builtin",
    title: workspace.settings.model,
    guessedTokens: 5_000,
    async perform({ task, skillDir, workDir: cwd, signal }) {
      const { text, usage } = await attemptTask(workspace, { task, skillDir, cwd, model, signal });
      return { text, tokens: usage.inputTokens + usage.outputTokens || undefined, refused: [], commands: [] };
    },
    call: callModel(model),
  };
}

async function headlessAgent(workspace: Workspace, name: string): Promise<Agent> {
  const host = hostWith("headless", name, "A replay");
  const { trialTimeoutSeconds: seconds } = workspace.settings;
  const variables = withoutRepository(workspace.variables);

  if (!host.headless.sandbox) {
    const others = hostsWith("headless").flatMap(({ name, headless }) => (headless.sandbox ? name : []));
    throw failed(messages.cannotHide({ agent: host.title, others }));
  }
  if (onPath(name, variables).length === 0) throw failed(messages.notOnPath({ agent: host.title, program: name }));
  // Hosts build on the same sandbox of the system. Where it is broken every command fails, and the run ends normally.
  if (!(await findSandbox({ ...workspace, settings: { ...workspace.settings, sandbox: "auto" } }))) {
    throw failed(messages.noSandbox({ agent: host.title }));
  }
  return {
    name,
    title: host.title,
    guessedTokens: 30_000,
    async perform({ task, skillDir, workDir: cwd, signal }, hidden) {
      const copy = join(cwd, SKILL_COPY);
      if (skillDir) cpSync(skillDir, copy, { recursive: true });
      const text = skillDir && readFileSync(join(skillDir, readdirSync(skillDir).find(isSkillFileName)!), "utf8");
      const prompt = text
        ? `Follow this skill, whose files are in ${copy}.\n\n<skill>\n${text}\n</skill>\n\nThe task:\n${task}`
        : task;
      const tools = { hidden: hidden.filter(existsSync) };
      const reply = await runHeadless({
        host: name,
        variables,
        timeoutMs: seconds * 1_000,
        prompt,
        cwd,
        signal,
        tools,
      });
      // Whoever grades must not see which version ran.
      rmSync(copy, { recursive: true, force: true });
      return reply;
    },
    call: callHost(name, variables, seconds),
  };
}
