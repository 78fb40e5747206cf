import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { failed, invalid } from "../../base/errors.js";
import { inScratch } from "../../base/scratch.js";
import { withDependencies } from "../../library/dependencies.js";
import { readSkillFiles, writeSkillFiles } from "../../library/skill-files.js";
import { openWorkspace } from "../../workspace/open-workspace.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type AskOptions, type AskResult, ask, requireModel } from "./ask.js";
import { messages } from "./messages.js";

export interface Attempt extends Pick<AskOptions, "model" | "tools" | "approve" | "maxSteps" | "signal"> {
  readonly task: string;
  /** The folder of the skill to try, or null for none. */
  readonly skillDir: string | null;
  /** A scratch folder with the task's files. The agent leaves its results there. */
  readonly cwd: string;
}

/**
 * Has the built-in agent try a task with one given skill, unattended. The library's records stay untouched.
 * By default it may write in `cwd`, and run scripts only in a sandbox. It throws if the model fails or a script
 * cannot be confined, which is no evidence about the skill.
 */
export async function attemptTask(
  workspace: Workspace,
  { task, skillDir, cwd, ...options }: Attempt,
): Promise<AskResult> {
  const model = options.model ?? (await requireModel(workspace));
  return inScratch(async (home) => {
    const skills = join(home, "skills");
    mkdirSync(skills);
    const settings = { ...workspace.settings, ...ISOLATED };
    const isolated = openWorkspace({ home, cwd, skills: [skills], variables: workspace.variables, settings });
    let unconfined = false;
    try {
      const result = await ask(isolated, task, {
        approve: ({ sandboxed }) => {
          unconfined ||= sandboxed === false;
          return !unconfined;
        },
        ...options,
        model,
        mcp: [],
        skill: skillDir === null ? undefined : await install(workspace, isolated, skillDir, skills),
      });
      if (unconfined) throw failed(messages.unconfined());
      return result;
    } finally {
      await isolated.close();
    }
  });
}

const ISOLATED = { database: "", embedder: "none", residents: [] };

/** Copies the skill and the skills that it depends on, and returns its name. */
async function install(library: Workspace, isolated: Workspace, skillDir: string, skills: string): Promise<string> {
  const copy = (from: string, name: string): void =>
    writeSkillFiles(join(skills, name), readSkillFiles(from, library.settings));
  copy(skillDir, "candidate");
  const { diagnostics, size, at } = await isolated.catalog.current();
  if (size === 0) throw invalid(messages.noSkill({ path: skillDir, problem: diagnostics[0]?.message }));
  const candidate = at(0);
  const [, ...needed] = withDependencies(await library.catalog.current(), [candidate]).skills;
  for (const [index, { path }] of needed.entries()) copy(path, `dependency-${index}`);
  isolated.catalog.invalidate();
  return candidate.name;
}
