import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { cli, scratch, skill } from "../support/scratch.js";
import { spawnServer } from "../support/serve.js";

const library = () => [
  ...["--skills", scratch({ ...skill("pdf-tools", "Merge and split PDF documents."), "empty/SKILL.md": "" })],
  ...["--home", scratch()],
];
const chinese = { env: { LANG: "zh_CN.UTF-8" } };

describe("the command line", () => {
  it.each(["zh_CN.UTF-8", "zh_TW.UTF-8"])("reports findings in Chinese under %s", async (LANG) => {
    const { stdout } = await cli(["doctor", "--all", ...library()], { env: { LANG } });
    expect(stdout).toContain("无法加载的技能（1 条错误）");
    expect(stdout).toContain("文件是空的。");
  });

  it("gives the same JSON under every locale, with codes", async () => {
    const words = ["list", "--json", ...library()];
    const listed = (await cli(words, chinese)).json();
    expect(listed).toEqual((await cli(words)).json());
    expect(listed.diagnostics).toMatchObject([{ message: "The file is empty.", code: "skill.emptyFile", fields: {} }]);
  });

  it.each([
    [["lsit"], "错误：没有“lsit”这个命令。\n（你是想用 list 吗？）\n"],
    [["安装"], "错误：没有“安装”这个命令。\n加上 --help 可以列出所有命令。\n"],
    [["show"], "错误：缺少参数 <skill>。\n"],
    [["route", "pdf", "--xyzzy"], "错误：没有 --xyzzy 这个选项。\n"],
    [["route", "pdf", "-k"], "错误：选项 -k <number> 缺少值。\n"],
    [["route", "pdf", "-k", "0"], "错误：-k 必须是 1 到 50 之间的整数。\n"],
    [["serve", "--port", "x"], "错误：选项 --port <port> 不能取“x”。它必须是 0 到 65535 之间的整数。\n"],
    [["settings", "k", "many"], expect.stringContaining("错误：新的值：“k”必须是")],
  ])("refuses %j in Chinese", async (words, stderr) => {
    expect(await cli([...library(), ...words], chinese)).toMatchObject({ code: 2, stderr });
  });

  it("words the result of a command that performs its operation by itself", async () => {
    const words = ["route", "merge PDF documents", "--explain", ...library()];
    expect((await cli(words, chinese)).stdout).toContain("pdf-tools：选中：");
    expect((await cli([...words, "--json"], chinese)).json().skills[0].why.verdict).toMatch(/^chosen: /);
  });

  it("gives help in Chinese", async () => {
    expect((await cli(["--help"], chinese)).stdout).toMatch(/^加载技能：\n {2}route +为一个请求选择技能$/m);
    expect((await cli(["route", "--help"], chinese)).stdout).toContain("最多选择几个技能。默认：`k` 设置");
  });

  it("lets the setting outrank the locale, and the variable the setting", async () => {
    const where = library();
    await cli(["settings", "language", "zh", ...where]);
    const route = async (env) => (await cli(["route", "hello", ...where], { env })).stdout;
    expect(await route({ LANG: "en_US.UTF-8" })).toBe("没有适合这个请求的技能。\n");
    expect(await route({ REPERTOIRE_LANGUAGE: "en" })).toBe("No skill fits this request.\n");
  });
});

it("words history in the reader's language, also after a backup is restored", async () => {
  const [skills, file] = [scratch(skill("pdf-tools", "Merge PDF documents.")), join(scratch(), "backup.gz")];
  const [before, after] = [scratch(), scratch()].map((home) => ["--skills", skills, "--home", home]);
  await cli(["archive", "pdf-tools", ...before]);
  await cli(["backup", file, ...before]);
  await cli(["restore-backup", file, ...after]);
  expect((await cli(["history", "pdf-tools", ...after], chinese)).stdout).toMatch(/由 \S+ 归档。/);
  expect((await cli(["history", "pdf-tools", "--json", ...after], chinese)).json().changes).toMatchObject([
    { reason: expect.stringMatching(/^Archived by/), reasonFields: { actor: expect.any(String) } },
  ]);
});

it("gives a team's refusals in the member's language, with their advice", async () => {
  const { url, token, stop } = await spawnServer(library());
  onTestFinished(() => stop());
  const member = (...words) => cli(["team", ...words, "--home", home], chinese);
  const [home, folder] = [scratch(), scratch(skill("pdf-tools", "Another way to merge PDF documents."))];
  expect((await member("join", url, "--token", "rep_wrong")).stderr).toContain("令牌不存在");
  await member("join", url, "--token", token);
  expect((await member("push", folder)).stdout).toMatch(/^pdf-tools：它在服务器上已有改动。.*--force/);
});

it("answers over HTTP in the caller's language, whatever the server's locale", async () => {
  const { call, stop } = await spawnServer(library(), chinese.env);
  onTestFinished(() => stop());
  const inChinese = { headers: { "accept-language": "zh-TW,zh;q=0.9,en;q=0.8" } };
  expect((await call("/api/list", {})).json.diagnostics[0].message).toBe("The file is empty.");
  expect((await call("/api/list", {}, inChinese)).json.diagnostics[0]).toMatchObject({
    message: "文件是空的。",
    code: "skill.emptyFile",
  });
  expect((await call("/api/route", { k: 1 }, inChinese)).json.error).toMatchObject({
    kind: "invalid",
    code: "input.invalid",
    message: "“request”不能省略。",
    issues: [{ field: "request", problem: "不能省略" }],
  });
  expect((await call("/api/show", { skill: "pdf-tool" }, inChinese)).json.error).toMatchObject({
    message: expect.stringMatching(/\p{Script=Han}/u),
    fields: { skill: "pdf-tool", nearest: "pdf-tools" },
  });
});
