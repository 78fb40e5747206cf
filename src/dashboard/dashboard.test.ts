import { describe, expect, it } from "vitest";
import { call } from "../../test/support/history.js";
import { scratch, skill, workspaceOn, writeFiles } from "../../test/support/scratch.js";
import { findMarks } from "../records/marks.js";
import { findTasks } from "../records/tasks.js";

const body = "## Workflow\n\n1. **Open.** Use `read_file`.\n2. Join the pages.";

function library() {
  const folder = scratch({
    ...skill("merge-pdf", "Merge PDF documents.", { body, dependencies: ["ocr", "read_file"] }),
    ...skill("ocr", "Read scanned PDF pages."),
    ...skill("Sales_Forecast", "建立模型预测销量。", { synonyms: ["demand planning"] }),
    "broken/SKILL.md": Buffer.from([0xff, 0xfe, 0xfd]),
  });
  return { folder, workspace: workspaceOn(folder, { actor: "ana" }) };
}

const outcomes = (name, outcome, count) =>
  Array.from({ length: count }, () => ({ task: "a task", skills: [{ skill: name }], outcome, source: "record" }));

describe("the library's pages", () => {
  it("search by every word, in any case or width, and follow edits", async () => {
    const { folder, workspace } = library();
    const names = async (text) => (await call(workspace, "skills/search", { text })).skills.map(({ name }) => name);
    expect(await names("ＰＤＦ")).toEqual(["merge-pdf", "ocr"]);
    expect(await names("scanned pdf")).toEqual(["ocr"]);
    for (const text of ["销量", "sales-forecast", " Demand "]) expect(await names(text)).toEqual(["Sales_Forecast"]);
    expect(await names("%")).toEqual([]);
    writeFiles(folder, skill("pdf", "Anything about portable documents."));
    expect(await names("pdf")).toEqual(["pdf", "merge-pdf", "ocr"]);
  });

  it("search titles and bodies too, best place first, by parts of words in either script", async () => {
    const workspace = workspaceOn(
      scratch({
        ...skill("a-merge", "合并分支。", { body: "先测试。合并前先做**代码审查**，再用 git push。" }),
        ...skill("b-standards", "Git 提交与代码审查的规范。"),
        ...skill("c-request", "完成任务时使用。", { body: "# 请求代码审查\n\nCount each digit, in C++." }),
      }),
    );
    const found = async (text) => (await call(workspace, "skills/search", { text })).skills;
    const names = async (text) => (await found(text)).map(({ name }) => name);
    for (const text of ["代码审查", "代碼審查", "审查 代码", "审"]) {
      expect(await names(text)).toEqual(["c-request", "b-standards", "a-merge"]);
    }
    expect(await names("git审查")).toEqual(["b-standards", "a-merge"]);
    expect([await names("tandar"), await names("c++")]).toEqual([["b-standards"], ["c-request"]]);
    expect((await found("代码审查")).map(({ excerpt }) => excerpt)).toEqual([
      "请求代码审查",
      undefined,
      "合并前先做代码审查，再用 git push。",
    ]);
  });

  it("count a task with two skills once in the overall rate", async () => {
    const { workspace } = library();
    const both = { task: "a task", skills: [{ skill: "ocr" }, { skill: "merge-pdf" }], source: "record" };
    await workspace.record([{ ...both, outcome: "failure" }, ...outcomes("ocr", "success", 1)]);
    expect((await call(workspace, "dashboard/overview", {})).successRate).toBe(0.5);
  });

  it("judge health by outcomes, and filter, order and page by it", async () => {
    const { workspace } = library();
    const outage = outcomes("merge-pdf", "failure", 9).map((task) => ({ ...task, environmental: true }));
    await workspace.record([...outcomes("merge-pdf", "success", 5), ...outage, ...outcomes("ocr", "failure", 5)]);
    const search = (input) => call(workspace, "skills/search", input);
    expect((await search({ filter: "attention" })).skills[0]).toMatchObject({ name: "ocr", health: "failing" });
    expect((await search({ filter: "unused" })).skills).toMatchObject([{ name: "Sales_Forecast" }]);
    expect(await search({ order: "success", offset: 1, limit: 1 })).toMatchObject({
      total: 3,
      skills: [{ name: "merge-pdf", health: "healthy", runs: 14, successRate: 1 }],
    });
    expect(await call(workspace, "dashboard/overview", {})).toMatchObject({
      skills: 3,
      successRate: 0.5,
      unreadable: { total: 1 },
    });
  });

  it("show a skill's steps, and its dependencies both ways", async () => {
    const { workspace } = library();
    expect(await call(workspace, "skills/detail", { skill: "merge_pdf" })).toMatchObject({
      needs: ["ocr"],
      tools: ["read_file"],
      steps: [
        { title: "Open", detail: "Use `read_file`.", tools: ["read_file"] },
        { title: "Join the pages", detail: "" },
      ],
      rollbackUndoes: null,
    });
    expect((await call(workspace, "skills/detail", { skill: "ocr" })).neededBy).toEqual(["merge-pdf"]);
  });
});

it("pages the log, with each request's mark, and can keep to those that got a skill", async () => {
  const { workspace } = library();
  const got = [{ loaded: ["ocr"] }, { offered: [] }, { offered: ["ocr"] }, {}];
  for (const [at, skills] of got.entries()) {
    workspace.noteRequest({ at, request: `scan ${at}`, loaded: [], candidates: [], source: "route", ...skills });
  }
  await call(workspace, "mark", { request: "Scan 0!", skills: ["ocr"] });
  expect(await call(workspace, "log", { withSkills: true, offset: 1 })).toMatchObject({
    total: 2,
    requests: [{ request: "scan 0", mark: { expected: ["ocr"], actor: "ana" } }],
  });
  const { requests, total } = await call(workspace, "log", { before: 3, limit: 1 });
  expect([total, requests[0].request, requests[0].mark]).toEqual([3, "scan 2", undefined]);
});

describe("saying which skill is right", () => {
  it("keeps one mark a request, the latest, without secrets", async () => {
    const { workspace } = library();
    const request = "staple these together, password=hunter2!x";
    const store = await workspace.store();
    await call(workspace, "mark", { request, skills: ["ocr"] });
    await call(workspace, "mark", { request, skills: ["Merge PDF"] });
    expect(await findMarks(store)).toMatchObject([
      { query: "staple these together, password=[redacted]", expected: ["merge-pdf"], actor: "ana" },
    ]);
    expect(await findTasks(store)).toEqual([]);
    const tried = await call(workspace, "dashboard/try", { request });
    expect(tried.mark).not.toHaveProperty("query");
    expect([tried.mark.expected, tried.routing.skills[0]?.name]).toEqual([["merge-pdf"], "merge-pdf"]);

    await call(workspace, "mark", { request, none: true });
    expect(await findMarks(store)).toMatchObject([{ expected: [] }]);
    expect((await call(workspace, "dashboard/try", { request })).routing.skills).toEqual([]);
  });

  it("refuses a skill that does not exist, and counts no try as use", async () => {
    const { workspace } = library();
    await expect(call(workspace, "mark", { request: "x", skills: ["merge-pdfs"] })).rejects.toThrow("merge-pdf");
    await call(workspace, "dashboard/try", { request: "merge PDF documents" });
    expect(Math.max(...(await call(workspace, "dashboard/overview", {})).requestsByDay)).toBe(0);
  });
});
