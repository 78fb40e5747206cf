import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, scratch, skill } from "../support/scratch.js";

const EVALUATOR = `
const { skillDir } = JSON.parse(require("node:fs").readFileSync(0, "utf8"));
const text = require("node:fs").readFileSync(skillDir + "/SKILL.md", "utf8");
console.log(JSON.stringify({ success: /sentiment_analysis[^]*cluster_topics/.test(text) }));`;

function library(settings = {}) {
  const body = "## 工作流\n1. 用 read_file 读取反馈\n2. 用 cluster_topics 聚类\n3. 根据第2步的结果生成报告";
  const root = scratch({
    ...skill("user_feedback", "分析用户反馈并生成报告。", { body }),
    ...skill("idle", "Tunes guitars."),
  });
  const home = scratch({ "settings.json": JSON.stringify(settings), "evaluate.cjs": EVALUATOR });
  const run = (args, input) => cli([...args, "--skills", root, "--home", home], { input });
  return { run, home, text: () => readFileSync(join(root, "user_feedback", "SKILL.md"), "utf8") };
}

it("repairs a skill from one record, tells its history, and rolls it back", async () => {
  const { run, home, text } = library();
  const original = text();
  const record = {
    ...{ task: "分析用户反馈", action_sequence: ["read_file", "cluster_topics"], failure: "报告遗漏了负面反馈" },
    ...{ root_cause: "缺少情感分析步骤", patch: "在 cluster_topics 前增加 sentiment_analysis 步骤" },
  };
  expect((await run(["record", "-", "--json"], JSON.stringify(record))).json()).toMatchObject({
    failures: 1,
    inferred: 1,
  });
  const evaluator = `"${process.execPath}" "${join(home, "evaluate.cjs")}"`;
  expect((await run(["evolve", "--evaluator", evaluator, "--apply", "--json"])).json().proposals).toMatchObject([
    { rootCause: "missing-step", verdict: "accept", registered: true },
  ]);
  expect(text()).toContain("2. 执行 `sentiment_analysis`。\n3. 用 cluster_topics 聚类\n4. 根据第3步的结果生成报告");
  expect((await run(["history", "user-feedback"])).stdout).toMatch(
    /missing-step.*缺少情感分析步骤[\s\S]*register.*Insert step 2/,
  );
  await run(["rollback", "user-feedback"]);
  expect(text()).toBe(original);
}, 60_000);

it("records nothing from a file with a bad line, and lists, archives and restores an idle skill", async () => {
  const { run } = library({ cleanupIdleDays: 0 });
  const lines = `${JSON.stringify({ task: "x", skills: ["user_feedback"], success: true })}\n`.repeat(20);
  expect(await run(["record", "-"], `${lines}{"success": true}`)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/line 21/),
  });
  expect((await run(["cleanup", "--json"])).json()).toEqual({ skills: [] });
  await run(["record", "-"], lines);
  expect((await run(["cleanup", "--json"])).json().skills).toMatchObject([
    { name: "idle", reason: expect.stringMatching(/20 requests/) },
  ]);
  await run(["archive", "idle"]);
  expect((await run(["archive"])).stdout).toMatch(/^idle /m);
  expect((await run(["restore", "idle"])).stdout).toMatch(/^Restored idle/);
}, 60_000);

it("plays the demo without touching the user's home", async () => {
  const home = scratch();
  const { json, stderr } = await cli(["demo", "--json"], { env: { HOME: home, REPERTOIRE_MODEL: "unused" } });
  expect(json()).toMatchObject({
    ...{ before: { passed: 0, of: 7 }, after: { passed: 7, of: 7 } },
    proposal: { rootCause: "missing-step", verdict: "accept", registered: true },
  });
  expect(stderr).toMatch(/No language model/);
  expect(readdirSync(home)).toEqual([]);
}, 120_000);
