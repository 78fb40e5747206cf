import { existsSync, readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { failed } from "../../base/errors.js";
import { type ProcessResult, runProcess } from "../../base/run-process.js";
import { inScratch } from "../../base/scratch.js";
import type { Environment } from "../../base/settings/environment.js";
import { listSkillFiles, readSkillFiles } from "../../library/skill-files.js";
import { checkoutVersion, versionOf } from "../../library/versions.js";
import { FOLDER_VARIABLE } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "../messages.js";
import { ownPath } from "../references.js";
import type { Run } from "../run.js";
import { getRun } from "../stored-runs.js";
import { findPython, type Installation, languageOf, node, searchPath } from "./interpreters.js";
import { confine, findSandbox, type SandboxName } from "./sandbox.js";

export interface ScriptCall {
  /** From the skill's folder, such as `scripts/sentiment.py`. */
  readonly script: string;
  readonly args?: readonly string[];
  readonly signal?: AbortSignal;
}

export interface ScriptResult extends ProcessResult {
  /** Null if the script ran unconfined. */
  readonly sandbox: SandboxName | null;
}

const PASSED_ON = ["LANG", "LC_ALL", "TZ", "SystemRoot", "PATHEXT"];

/** Runs one of a run's scripts in the working folder. The caller has seen to the user's permission. */
export async function runScript(workspace: Workspace, run: Run, call: ScriptCall): Promise<ScriptResult> {
  const { settings, variables } = workspace;
  const folder = realpathSync(await folderOf(workspace, run));
  const file = join(folder, ownPath(listSkillFiles(folder, settings), call.script, run.name));
  const language = languageOf(call.script, readFileSync(file));
  const python = language === "node" ? undefined : await findPython(variables);
  if (language === "python" && !python) throw failed(messages.noPython());
  const interpreter = { python: python?.program ?? "", node: node.program, bash: "bash" }[language];
  const installations = python ? [python, node] : [node];

  const sandbox = await findSandbox(workspace);
  if (!sandbox && settings.sandbox !== "off" && !(await isTrusted(workspace, run))) {
    throw failed(messages.untrustedScript({ name: run.name, skill: run.skill }));
  }
  const cwd = realpathSync(workspace.cwd);
  const readable = [folder, ...installations.flatMap(({ paths }) => paths)];
  return inScratch(async (scratch) => {
    const prefix = sandbox?.prefix(confine(workspace, cwd, scratch, readable)) ?? [];
    const result = await runProcess([...prefix, interpreter, file, ...(call.args ?? [])], {
      cwd,
      env: { ...scrubbedVariables(workspace, installations, scratch), [FOLDER_VARIABLE]: folder },
      seconds: settings.scriptSeconds,
      maxCharacters: settings.maxResultCharacters,
      signal: call.signal,
    });
    return { ...result, sandbox: sandbox?.name ?? null };
  });
}

export async function runScriptOf(workspace: Workspace, id: string, call: ScriptCall): Promise<ScriptResult> {
  return runScript(workspace, await getRun(await workspace.store(), id), call);
}

/** A skill that is no longer in the library may have been the project's. */
async function isTrusted({ catalog, trusted, project }: Workspace, run: Run): Promise<boolean> {
  const scope = (await catalog.current()).find(run.skill)?.root.scope ?? "project";
  return scope !== "project" || (trusted && run.project === project);
}

/** The skill's own folder while it is unchanged, as it may hold installed packages that no version does. */
async function folderOf(workspace: Workspace, { skill, version }: Run): Promise<string> {
  const own = (await workspace.catalog.current()).find(skill)?.path;
  if (own && existsSync(own) && versionOf(readSkillFiles(own, workspace.settings)) === version) return own;
  return checkoutVersion(await workspace.store(), workspace.home, version);
}

function scrubbedVariables(
  { settings, variables }: Environment,
  installations: readonly Installation[],
  scratch: string,
): NodeJS.ProcessEnv {
  const passed = [...PASSED_ON, ...settings.scriptVariables].map((name) => [name, variables[name]]);
  const folders = [...installations.map(({ program }) => dirname(program)), searchPath(variables)];
  return {
    PATH: folders.filter(Boolean).join(delimiter),
    ...Object.fromEntries(["HOME", "USERPROFILE", "TMPDIR", "TEMP"].map((name) => [name, scratch])),
    ...Object.assign({}, ...installations.map((installation) => installation.variables)),
    ...Object.fromEntries(passed.filter(([, value]) => value !== undefined)),
  };
}

/** The result in words, for a person or a model. */
export function describeScriptResult({ exitCode, timedOut, stdout, stderr }: ProcessResult): string {
  const ending = timedOut
    ? "The script timed out (the scriptSeconds setting)."
    : exitCode !== 0 && `The script failed with exit code ${exitCode}.`;
  return [stdout.trimEnd(), stderr.trimEnd(), ending].filter(Boolean).join("\n") || "The script printed nothing.";
}
