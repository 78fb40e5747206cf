import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, scratch, skill, writeFiles } from "../support/scratch.js";
import { claudeSession, jsonLines } from "../support/transcripts.js";

const body = "## 工作流\n\n1. 更新版本号。\n2. 发布到 npm。\n";

it("carries a failure in a host's transcripts to a patch that the next prompt receives", async () => {
  const user = scratch();
  const skills = join(user, ".claude", "skills");
  writeFiles(skills, {
    ...skill("release", "发布新版本的软件包。", { body }),
    ...skill("weekly-report", "整理本周的工作，写成周报。"),
  });
  const original = readFileSync(join(skills, "release", "SKILL.md"));
  const env = { HOME: user, USERPROFILE: user, REPERTOIRE_WARM_PROCESS: "false" };
  const run = (args, input) => cli([...args, "--json"], { env, cwd: user, input });
  const hook = async (session_id, hook_event_name, more) =>
    (await run(["hook", "claude"], JSON.stringify({ session_id, hook_event_name, cwd: user, ...more }))).json();
  const contextFor = async (session, prompt) =>
    (await hook(session, "UserPromptSubmit", { prompt })).hookSpecificOutput?.additionalContext;

  for (const [id, correction] of [
    ["monday", "不对，发布之前要先跑测试"],
    ["friday", "你又忘了，发布之前先跑测试"],
  ]) {
    const { user: says, skill: uses, call, reply } = claudeSession(id);
    const turns = [says("帮我发布新版本"), uses("release"), call("Bash", { command: "npm publish" }), reply()];
    writeFiles(user, { [`.claude/projects/app/${id}.jsonl`]: jsonLines(...turns, says(correction), reply()) });
  }
  const { corrections, proposals } = (await run(["import"])).json();
  expect([corrections, proposals.length]).toEqual([2, 1]);
  const [{ id }] = proposals;

  expect((await hook("today", "SessionStart", { source: "startup" })).systemMessage).toContain(`approve ${id}`);
  const before = await contextFor("today", "帮我发布新版本");
  expect(before).toContain("2. 发布到 npm。");

  expect((await run(["approve", id])).json()).toMatchObject({ registered: true, verified: false });
  expect(await contextFor("today", "帮我发布新版本")).toMatch(/1\. 更新版本号。\n2\. .*跑测试.*\n3\. 发布到 npm。/);

  await run(["rollback", "release"]);
  expect(readFileSync(join(skills, "release", "SKILL.md"))).toEqual(original);
  expect(await contextFor("tomorrow", "帮我发布新版本")).toBe(before);
});
