import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { revisionsIn } from "./revision.js";
import { TurnCollector } from "./turns.js";

function repository() {
  const root = mkdtempSync(join(tmpdir(), "revision-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const git = (args, seconds = 1_700_000_000) => {
    const env = { PATH: process.env.PATH, HOME: root, GIT_COMMITTER_DATE: `${seconds} +0000` };
    const identity = ["-c", "user.name=a", "-c", "user.email=a@example.com"];
    return execFileSync("git", [...identity, ...args.split(" ")], { cwd: root, env, stdio: "pipe" })
      .toString()
      .trim();
  };
  const commit = (seconds) => git("commit --allow-empty -m change", seconds) && git("rev-parse HEAD");
  git("init");
  return { root, git, commit };
}

it("gives each turn its folder and the commit that it began on", () => {
  const { root, commit } = repository();
  const commits = [commit(1_700_000_000), commit(1_700_000_100)];
  const path = join(root, "web");
  mkdirSync(path);
  const collector = new TurnCollector({ host: "claude", session: "s", at: 0 });
  collector.add({ kind: "folder", path });
  for (const at of [1_600_000_000_000, 1_700_000_050_000, 1_700_000_150_000]) {
    collector.add({ kind: "prompt", text: "go", at });
    collector.add({ kind: "reply" });
  }
  collector.end();
  expect(collector.take().map(({ task }) => [task.project, task.revision])).toEqual(
    [undefined, ...commits].map((revision) => [path, revision]),
  );
});

it("reads a worktree, and packed refs where there is no log", () => {
  const { root, git, commit } = repository();
  const first = commit();
  git("worktree add side");
  const second = commit();
  git("pack-refs --all");
  for (const logs of ["logs", "worktrees/side/logs"]) rmSync(join(root, ".git", logs), { recursive: true });
  const now = Date.now() + 1_000;
  expect([revisionsIn(join(root, "side"))(now), revisionsIn(root)(now)]).toEqual([first, second]);
  expect([revisionsIn(root)(1), revisionsIn(join(root, "gone"))(now), revisionsIn(".")(now)]).toEqual(
    Array(3).fill(undefined),
  );
});
