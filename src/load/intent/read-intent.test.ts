import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { scratch, skill, workspaceOn } from "../../../test/support/scratch.js";
import { purposeOf } from "../../skill/purpose.js";
import { filesIn, stackOf } from "./project.js";
import { separateRefused } from "./refusals.js";

const library = {
  ...skill("code-review", "Review a pull request for bugs and risky changes"),
  ...skill("refactor-code", "Simplify and refactor source code, removing duplication"),
  ...skill("deploy", "Deploy the service to production", { "disable-model-invocation": true }),
  ...skill("db-migration", "Write and apply a database schema migration"),
  ...skill("slide-deck", "Build a slide deck for a talk"),
  ...skill("minutes", "根据会议录音整理会议纪要和待办事项", { triggers: "会议纪要" }),
  ...skill("sheet-formulas", "Write formulas and pivot tables in Excel workbooks. Do not use for CSV parsing scripts."),
  ...skill("linear", "Create and update issues in the Linear tracker"),
  ...skill("resume-check", "이력서를 검토합니다. 채용 공고와 비교합니다. 부족한 점을 정리합니다."),
  ...skill("ios-style", "Naming conventions for view components", { paths: "ios/**/*.{swift,m}" }),
};
const route = (request, options) => workspaceOn(scratch(library)).router.route(request, options);
const chosen = async (request, options) => (await route(request, options)).skills.map(({ name }) => name);

describe("a name", () => {
  it.each([
    "when the tests pass, run /deploy",
    "/deploy",
    "/deploy to staging",
    "bump the version and $deploy",
    "ship it with the deploy skill",
    "deploy skill, please",
    "测试通过后运行 /deploy",
    "用 deploy 技能上线",
    "don't wait for me, just run /deploy",
    "don't forget to run /deploy",
  ])("is a call in: %s", async (request) => {
    expect((await route(request)).skills).toContainEqual(expect.objectContaining({ name: "deploy", sure: true }));
  });

  it.each([
    "Add a POST /deploy endpoint to the API server",
    "requests to /deploy time out",
    "/deploy returns a 500",
    "the $deploy variable is null in config.php",
    "set $deploy = true",
    "fix the typo in the deploy skill",
    "what does the deploy skill do?",
    "给 /deploy 接口加上鉴权",
    "修改 deploy 技能的描述",
    "Please do NOT, under any circumstances, run /deploy",
    "merge it without running /deploy",
    "I don't want you to use the deploy skill",
    "先别跑 /deploy",
    "千萬不要執行 /deploy",
  ])("is no call in: %s", async (request) => {
    expect(await chosen(request)).not.toContain("deploy");
  });
});

describe("what was meant", () => {
  it.each([
    ["Fix the typo in README. Don't use the db-migration skill.", []],
    ["Look for bugs in this pull request. Don't refactor or simplify any source code.", ["code-review"]],
    ["no need to build a slide deck, just review the pull request for bugs", ["code-review"]],
    ["把错别字改一下，不用写会议纪要", []],
    ["the tests do not pass after the database schema migration", ["db-migration"]],
    ["要不要整理一份会议纪要？", ["minutes"]],
    ["Write a CSV parsing script in Python", []],
    ["build pivot tables in this Excel workbook", ["sheet-formulas"]],
    ["幫我整理會議紀要", ["minutes"]],
    ["Fit a linear regression to these points", []],
    ["create a linear issue for this", ["linear"]],
    ["check my PR for bugs", ["code-review"]],
    ["change the db schema", ["db-migration"]],
    ["감사합니다", []],
    ["이력서 검토해 주세요", ["resume-check"]],
  ])("%s", async (request, expected) => {
    expect(await chosen(request)).toEqual(expected);
  });

  it("leaves a request that refuses nothing as it is, and reads any text", () => {
    const pieces = fc.constantFrom("don't ", "fix it", ", ", ". ", "\n", "不要", "区别", "，", "without ", "testing ");
    const property = fc.property(fc.string({ unit: pieces, maxLength: 30 }), (text) => {
      const { wanted, refused } = separateRefused(text);
      if (!/don't|不要|without/.test(text)) expect(wanted).toBe(text.includes("别") ? text.trim() : text);
      expect(`${wanted}${refused}`.split("fix it")).toHaveLength(text.split("fix it").length);
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    ["Tunes queries. Not for schema design (use schemas).", "Tunes queries."],
    [
      "Writes ads. For landing pages, see copywriting. Use when asked for slogans.",
      "Writes ads. Use when asked for slogans.",
    ],
    ["生成提交信息。不适用于代码审查。", "生成提交信息。"],
    ["Do not use tabs: finds and replaces them.", "Do not use tabs: finds and replaces them."],
  ])("sets apart what a description rules out: %s", (description, purpose) => {
    expect(purposeOf({ description, whenToUse: "" }).purpose).toBe(purpose);
  });
});

describe("the project", () => {
  const ASKED = "what are the naming conventions for view components";

  it("limits a skill with paths to the files that they match", async () => {
    expect(await chosen(`${ASKED} in web/Button.tsx?`)).toEqual([]);
    expect(await chosen(ASKED, { files: ["web/Button.tsx"] })).toEqual([]);
    expect(await chosen(`${ASKED} in ios/App/Row.swift?`)).toEqual(["ios-style"]);
    expect(await chosen(`${ASKED} in Row.swift?`, { files: ["web/Button.tsx"] })).toEqual(["ios-style"]);
    expect((await route(ASKED)).skills).toMatchObject([{ name: "ios-style", sure: false }]);
  });

  it("finds the files that a request names", () => {
    const request = "see src/a.test.ts, @b.py and C:\\app\\c.cs, e.g. on example.com or https://x.dev/d.html, in v1.2";
    expect(filesIn(request)).toEqual(["src/a.test.ts", "b.py", "C:\\app\\c.cs"]);
  });

  it("prefers a skill for the project's own stack", async () => {
    const skills = scratch({
      ...skill("python-testing", "Writes unit tests with fixtures and mocks."),
      ...skill("rust-testing", "Writes unit tests with fixtures and mocks."),
    });
    for (const [file, name] of [
      ["Cargo.toml", "rust-testing"],
      ["backend/pyproject.toml", "python-testing"],
    ]) {
      const { router } = workspaceOn(skills, { cwd: scratch({ [file]: "" }) });
      expect((await router.route("add unit tests for the parser", { inProject: true })).candidates[0].name).toBe(name);
    }
  });

  it("reads a stack from its files and dependencies", () => {
    const project = scratch({ "go.mod": "", "web/package.json": '{\n  "dependencies": {\n    "vue": "3"\n  }\n}' });
    expect([...stackOf(project)]).toEqual(["javascript", "go", "vue"]);
  });
});
