import { execFileSync } from "node:child_process";
import { saveTasks } from "../../src/records/tasks.js";
import { scratch, writeFiles } from "./scratch.js";

/** A git repository with these files committed. `commit` adds more, and gives the new commit's id. */
export function repository(files) {
  const top = scratch();
  const git = (...words) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...words], {
      cwd: top,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  const commit = (more) => {
    writeFiles(top, more);
    git("add", "--all");
    git("commit", "--message", "Change");
    return git("rev-parse", "HEAD");
  };
  git("init", "--initial-branch", "main");
  return { top, git, commit, first: commit(files) };
}

/** Stores a failed task of the `invoices` skill. */
export async function recordFailure(workspace, fields) {
  const skills = [{ skill: "invoices" }];
  const usual = { id: fields.task, at: Date.now(), skills, actions: [], source: "record", outcome: "failure" };
  await saveTasks(await workspace.store(), [{ ...usual, outcomeInferred: false, environmental: false, ...fields }]);
}
