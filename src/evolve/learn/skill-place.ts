import { join } from "node:path";
import { ownSkillsFolder } from "../../hosts/discover-roots.js";
import { hosts } from "../../hosts/registry.js";
import { isOfProject } from "../../library/names.js";
import { projectOf } from "../../library/projects.js";
import type { Task } from "../../records/task.js";
import type { Workspace } from "../../workspace/workspace.js";

// Each gives the folder for a new skill, or undefined where the usual one is right.

/** Work in this repository gives a skill of this repository: its commands would mislead in any other. */
export async function rootForWork(workspace: Workspace, tasks: readonly Task[]): Promise<string | undefined> {
  const { top, gitFolder } = projectOf(workspace, workspace.cwd);
  const { roots } = await workspace.catalog.current();
  const hasRoot = roots.some(({ scope, part }) => scope === "project" && !part);
  if (!gitFolder || hasRoot || workspace.settings.skills.length > 0) return undefined;
  const task = tasks.find(({ project }) => project && isOfProject(workspace, project));
  const host = hosts.find(({ name }) => name === task?.source);
  return host && join(top, host.projectFolder, "skills");
}

export async function rootForAllProjects(workspace: Workspace): Promise<string | undefined> {
  if (workspace.settings.skills.length > 0) return undefined;
  const { roots } = await workspace.catalog.current();
  return ownSkillsFolder(
    workspace,
    roots.filter(({ scope }) => scope !== "project"),
  );
}
