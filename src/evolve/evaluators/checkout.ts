import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { failed } from "../../base/errors.js";
import { runProcess } from "../../base/run-process.js";
import type { Environment } from "../../base/settings/environment.js";
import { messages } from "./messages.js";

/** One commit of one of the user's repositories. */
export interface Commit {
  readonly repository: string;
  readonly id: string;
}

const GIT_SECONDS = 300;
const LONGEST_OUTPUT = 1_000_000;
/** Enough history to see a project's habits in. */
const DEPTH = 50;

/** Inside a git hook, these would point every command at the user's repository. */
export function withoutRepository(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const names = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|PREFIX)$/;
  return Object.fromEntries(Object.entries(variables).filter(([name]) => !names.test(name)));
}

export async function git({ variables }: Environment, cwd: string, ...words: string[]): Promise<string> {
  const env = { ...withoutRepository(variables), GIT_LFS_SKIP_SMUDGE: "1" };
  const { exitCode, stdout, stderr } = await runProcess(
    ["git", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=/dev/null", ...words],
    { cwd, env, seconds: GIT_SECONDS, maxCharacters: LONGEST_OUTPUT },
  );
  if (exitCode !== 0) throw failed(messages.gitFailed({ command: words[0], path: cwd, reason: stderr.trim() }));
  return stdout;
}

/** Undefined unless `folder` lies in a repository that has this revision. */
export async function findCommit(
  environment: Environment,
  folder: string,
  revision: string,
): Promise<Commit | undefined> {
  const words = ["rev-parse", "--show-toplevel", "--verify", "--end-of-options", `${revision}^{commit}`];
  const [repository, id] = (await git(environment, folder, ...words).catch(() => "")).split("\n");
  return repository && id ? { repository, id } : undefined;
}

/** A pattern for git that matches this name or path and no other. */
export const literal = (path: string): string => path.replaceAll("\\", "/").replace(/[*?[\s]/g, (sign) => `[${sign}]`);

/**
 * Checks a commit out into the empty `folder`, as a repository of its own with no remote and no later commit. A git
 * worktree would share the user's refs and remotes. `patterns` choose the files, as for a sparse checkout.
 */
export async function checkOut(
  environment: Environment,
  { repository, id }: Commit,
  folder: string,
  patterns: readonly string[],
): Promise<void> {
  const run = (...words: string[]): Promise<string> => git(environment, folder, ...words);
  await run("init", "--template=");
  for (const name of ["info", "hooks"]) mkdirSync(join(folder, ".git", name));
  writeFileSync(join(folder, ".git", "info", "sparse-checkout"), patterns.join("\n"));
  await run("config", "core.sparseCheckout", "true");
  await run("config", "core.sparseCheckoutCone", "false");
  await run("fetch", "--no-tags", "--no-write-fetch-head", `--depth=${DEPTH}`, repository, id);
  await run("checkout", "-b", "replay", id);
}
