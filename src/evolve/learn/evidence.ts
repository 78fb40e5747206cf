import { existsSync } from "node:fs";
import { join } from "node:path";
import { readJsonIfIntact, writeAtomically } from "../../base/files.js";
import { type Project, projectOf } from "../../library/projects.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { findProposals, type Proposal } from "../register/proposals.js";
import type { Evidence } from "./lead.js";
import { PLAIN } from "./propose-change.js";

const TASKS_READ = 3_000;

/**
 * The latest tasks: in a project that project's alone, and elsewhere all.
 *
 * @param replacesPlain A model is at hand, so a plain draft that the user has not decided on settles nothing.
 */
export async function gatherEvidence(workspace: Workspace, replacesPlain: boolean): Promise<Evidence> {
  const store = await workspace.store();
  const all = (await findTasks(store, { limit: TASKS_READ })).reverse();
  const here = projectOf(workspace, workspace.cwd);
  const topOf = projectFinder(workspace, all, here);
  const isHere = (task: Task): boolean => topOf(task) === here.top;
  // Where new skills go into a project's folder, another project's work must stay out of them.
  const isProject =
    here.gitFolder || (await workspace.catalog.current()).roots.some(({ scope }) => scope === "project");
  const isLimited = isProject && workspace.settings.skills.length === 0;

  const isReplaceable = ({ origin, status, verdict, verified }: Proposal): boolean =>
    replacesPlain && origin === PLAIN && !verified && (status === "open" || verdict === "reject");
  const standing = (await findProposals(store)).filter((one) => one.status !== "outdated" && !isReplaceable(one));
  const settled = new Set([...judgedSubjects(workspace.home), ...standing.flatMap(subjectsOf)]);
  return {
    tasks: isLimited ? all.filter(isHere) : all,
    projectOf: topOf,
    isSettled: (subject) => settled.has(subject),
  };
}

export function subjectsOf({ kind, idea, evidence, related }: Proposal): string[] {
  const topic = kind === "new-skill" ? "routine" : "lesson";
  return [idea ?? "", ...[...evidence, ...related].map((id) => `${topic} ${id}`)];
}

/** A task whose folder is gone has no project. If every folder is, the transcripts came from elsewhere to be used here. */
function projectFinder(workspace: Workspace, tasks: readonly Task[], here: Project): Evidence["projectOf"] {
  const folders = [...new Set(tasks.flatMap((task) => task.project ?? []))].filter(existsSync);
  const topOf = ({ path, top, gitFolder }: Project): string =>
    path === here.path ? here.top : path === gitFolder ? top : path;
  const tops = new Map(folders.map((folder) => [folder, topOf(projectOf(workspace, folder))]));
  return (task) => (task.project && tops.size > 0 ? tops.get(task.project) : here.top);
}

const judgedFile = (home: string): string => join(home, "cache", "judged.json");

function judgedSubjects(home: string): string[] {
  const subjects = readJsonIfIntact(judgedFile(home));
  return Array.isArray(subjects) ? subjects : [];
}

/** Notes what a model has judged, so that no question is paid for twice. */
export function noteJudged(home: string, subjects: readonly string[]): void {
  writeAtomically(judgedFile(home), JSON.stringify([...judgedSubjects(home), ...subjects].slice(-10 * TASKS_READ)));
}
