import { appendFileSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { failed } from "../../base/errors.js";
import { isInside, realFolder } from "../../base/paths.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { SKILL_COPY } from "./agents.js";
import { checkOut, findCommit, git, literal } from "./checkout.js";
import type { EvalCase } from "./eval-cases.js";
import { messages } from "./messages.js";

/** A working folder that is ready for the agent. */
export interface Setting {
  readonly prompt: string;
  /** The text that a file had at the start, if it is known. */
  original?(path: string): Promise<string>;
}

/** Nothing can be installed without a network, so the user's own are linked in. The sandbox keeps them read-only. */
const DEPENDENCIES = ["node_modules", ".venv"];

export const hasCommit = ({ project, revision }: Task): boolean => Boolean(revision && project && existsSync(project));

/** The record to replay for a task's text: the latest that was corrected, or else the latest. */
export async function findRecord(workspace: Workspace, text: string): Promise<Task | undefined> {
  const records = (await findTasks(await workspace.store(), { text })).filter(hasCommit);
  return records.find(({ correction }) => correction) ?? records[0];
}

/** What the judge asks of a task that has no assertions of its own. */
export function caseFor(prompt: string, record?: Task): EvalCase {
  const assertions = ["It does what the task asks."];
  if (record?.correction) assertions.push(`The user would have no need to say: ${record.correction}`);
  else if (record?.failure && !record.environmental) assertions.push(`It avoids this failure: ${record.failure}`);
  return { prompt, expected: "", files: [], assertions };
}

/** Fills `workDir` with a task's project as it was committed then, but for the `hidden` folders. */
export async function restoreProject(
  workspace: Workspace,
  { task, project, revision }: Task,
  workDir: string,
  hidden: readonly string[],
): Promise<Setting> {
  const commit = await findCommit(workspace, project!, revision!);
  if (!commit) throw failed(messages.commitGone({ revision, path: project }));
  const { repository, id } = commit;
  const inside = hidden.filter((path) => isInside(repository, path)).map((path) => relative(repository, path));
  await checkOut(workspace, commit, workDir, ["/*", ...[SKILL_COPY, ...inside].map((path) => `!/${literal(path)}`)]);

  const present = readdirSync(workDir);
  const linked = DEPENDENCIES.filter((name) => existsSync(join(repository, name)) && !present.includes(name));
  for (const name of linked) symlinkSync(join(repository, name), join(workDir, name), "junction");
  appendFileSync(join(workDir, ".git", "info", "exclude"), [SKILL_COPY, ...linked].join("\n"));

  const below = relative(repository, realFolder(project!));
  return {
    prompt: task.replaceAll(`${repository}/`, () => `${workDir}/`) + (below && `\n\nWork in ${below}.`),
    // From the user's repository: git must not run in a folder that the agent has changed.
    original: (path) => git(workspace, repository, "cat-file", "blob", `${id}:${path}`).catch(() => ""),
  };
}
