import stringWidth from "string-width";
import { expect, it } from "vitest";
import { user } from "../support/learner.js";
import { inTerminal } from "../support/scratch.js";

const inChinese = (me, args, more) =>
  me.run(args, { env: { HOME: me.home, USERPROFILE: me.home, LANG: "zh_CN.UTF-8", ...more } });

it("fits a table with long sentences into the terminal, and cuts nothing for a pipe", async () => {
  const me = user();
  const failure = ["npm test", "Error: ENOENT: no such file or directory, open 'generated/schema.json'"];
  for (const _ of [1, 2]) me.talk([["跑一下测试", failure, "npm run gen", "npm test"]]);
  const [{ id }] = (await me.learn()).proposals;
  const [header, row] = (await inChinese(me, ["proposals"], inTerminal())).stdout.split("\n");
  expect(header.split(/ +/)).toEqual(["编号", "技能", "状态", "证据", "改动", "引文"]);
  expect(row).toContain(`${id}  CLAUDE.md`);
  expect(stringWidth(row)).toBeLessThanOrEqual(120);
  expect((await inChinese(me, ["proposals"])).stdout).toContain("先执行 `npm run gen` 再重试");
  await me.run(["approve", id]);
  await me.run(["forget", "--all"]);
  expect((await inChinese(me, ["proposals"])).stdout).toContain("（已清除）");
});

it("gives a table's days in the user's time zone, as the log does", async () => {
  const me = user();
  me.talk([["加个依赖"], ["不对，要用 pnpm"]], { timestamp: "2026-03-01T23:00:00Z" });
  await me.run(["import"]);
  expect((await inChinese(me, ["failures"], { TZ: "Asia/Shanghai" })).stdout).toContain("2026-03-02");
});

it("says why there is nothing to learn or forget, and counts only what is there", async () => {
  const me = user();
  expect((await inChinese(me, ["learn"])).stderr).toContain("只读取该项目的对话");
  me.talk([["加个依赖"]]);
  await me.run(["import"]);
  expect((await inChinese(me, ["forget", "--matching", "报表"])).stdout).toBe("保存的文字中没有符合条件的。\n");
  expect((await inChinese(me, ["forget", "--all"])).stdout).toMatch(/^已清除 1 个任务的文字。/);
});
