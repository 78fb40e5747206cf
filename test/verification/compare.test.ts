import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import MarkdownIt from "markdown-it";
import { describe, expect, it, onTestFinished } from "vitest";
import { compareFolders } from "../../src/evolve/compare/compare.js";
import { invoices } from "../support/drafts.js";
import { startModelServer } from "../support/model-server.js";
import { recordFailure, repository } from "../support/repository.js";
import { cli, scratch, workspaceOn, writeFiles } from "../support/scratch.js";

const PLAIN = invoices["invoices/SKILL.md"];
const GOOD = `${PLAIN}3. Convert the currency.\n`;
const FILE = "my skills/发票[1]/SKILL.md";
const FOLDER = "my skills/发票[1]";
const MARKUP = "</pre><script>alert(1)</script>\n\n# 标题 ![x](y)";

const grader = `const { skillDir } = JSON.parse(require("fs").readFileSync(0));
const success = skillDir !== null && require("fs").readFileSync(skillDir + "/SKILL.md", "utf8").includes("currency");
console.log(JSON.stringify({ success, output: ${JSON.stringify(MARKUP)}, failed: success ? [] : ["It is in <euros>."] }));`;

/** A repository whose skill was good, and is now edited to be worse. */
function edited() {
  const project = repository({ "grade.cjs": grader, "tasks.jsonl": '{"task": "Book <it>"}' });
  project.commit({ [FILE]: GOOD });
  writeFiles(project.top, { [FILE]: PLAIN });
  const workspace = workspaceOn(scratch(), { cwd: project.top });
  const evaluator = ({ skillDir }) =>
    !!skillDir && readFileSync(join(skillDir, "SKILL.md"), "utf8").includes("currency");
  return {
    ...project,
    workspace,
    compare: (older, newer, more) =>
      compareFolders(workspace, older, newer, { evaluator, tasks: ["Book it"], ...more }),
    run: (words, env) => cli([...words, "--skills", scratch(), "--home", workspace.home], { cwd: project.top, env }),
  };
}

describe("compare", () => {
  it.each([
    ["HEAD", FOLDER, "worse"],
    [FILE, "main", "better"],
    [`HEAD:${FOLDER}`, "main", "no-difference"],
    ["HEAD~1", `main:${FOLDER}`, "better"],
  ])("reads %s and %s from git, and finds %s", async (older, newer, finding) => {
    const { compare, git } = edited();
    const before = git("status", "--short");
    expect((await compare(older, newer)).finding).toBe(finding);
    expect(git("status", "--short")).toBe(before);
  });

  it.each([
    ["mian", /"mian" is no folder/],
    ["--all", /"--all" is no folder/],
    ["HEAD:elsewhere", /no elsewhere in HEAD/],
  ])("refuses the side %s", async (older, message) => {
    await expect(edited().compare(older, FOLDER)).rejects.toThrow(message);
  });

  it("does not call a loss worse while it may be noise", async () => {
    expect(await edited().compare("HEAD", FOLDER, { maxRollouts: 4 })).toMatchObject({
      finding: "unclear",
      candidate: 0,
    });
  });

  it("fails a check for a worse version, with a report in which text stays text", async () => {
    const { run, top } = edited();
    const check = (...words) => run(["compare", ...words, "--tasks", "tasks.jsonl", "--check"]);
    const worse = await check("HEAD", FOLDER, "--evaluator", "node grade.cjs", "--report", "report.html");
    expect(worse.code).toBe(1);
    expect(worse.stdout).toMatch(/Book <it>.*It is in <euros>.*The new version is worse/s);
    const page = readFileSync(join(top, "report.html"), "utf8");
    expect(page).toContain("&lt;/pre&gt;&lt;script&gt;");
    expect(page).not.toMatch(/<script|<it>|<euros>/);
    expect(new MarkdownIt({ html: true }).render(page)).toBe(page);

    expect(await check(FOLDER, "HEAD", "--evaluator", "node grade.cjs")).toMatchObject({ code: 0 });
    const broken = await check(FOLDER, "HEAD", "--evaluator", "exit 3");
    expect(broken).toMatchObject({ code: 1, stdout: expect.stringContaining("did not run") });
  }, 60_000);

  it("has tasks written, and grades by their assertions", async () => {
    const tasks = ["One", "Two", "Three"].map((task) => ({ task, assertions: ["It is in euros."] }));
    const model = await startModelServer(({ text }) => {
      if (text.includes("test tasks")) return JSON.stringify({ tasks });
      if (!text.includes("Grade an agent's work")) return text.includes("currency") ? "11 euros" : "12 dollars";
      return JSON.stringify({ assertion_results: [{ passed: text.includes("11 euros") }] });
    });
    onTestFinished(() => model.close());
    const { run, top } = edited();
    const env = { REPERTOIRE_MODEL: "scripted", REPERTOIRE_MODEL_URL: model.url };
    const words = ["compare", "HEAD", FOLDER, "--agent", "builtin", "--write-tasks", "new.jsonl", "--json"];
    expect(await run(words, env)).toMatchObject({ code: 1, stderr: expect.stringContaining("--yes") });
    expect([model.requests, existsSync(join(top, "new.jsonl"))]).toEqual([[], false]);

    const { finding, tasks: reported, tokens } = (await run([...words, "--yes"], env)).json();
    expect(finding).toBe("worse");
    expect(reported[0].candidate).toMatchObject({ output: "12 dollars", failed: [{ text: "It is in euros." }] });
    expect(tokens).toBeGreaterThan(0);
    expect(await run([...words, "--yes"], env)).toMatchObject({ code: 2, stderr: expect.stringContaining("exists") });
  }, 60_000);

  it("hands the writing of tasks to the calling agent", async () => {
    const { run, top } = edited();
    const words = ["compare", FOLDER, "HEAD", "--evaluator", "node grade.cjs", "--write-tasks", "new.jsonl", "--json"];
    const [{ id }] = (await run([...words, "--questions"])).json().questions;
    const tasks = ["One", "Two", "Three"].map((task) => ({ task, assertions: ["It is in euros."] }));
    writeFiles(top, { "answers.json": JSON.stringify({ [id]: { tasks } }) });
    expect((await run([...words, "--answers", "answers.json", "--budget", "2"])).json().rollouts).toBe(2);
    expect(readFileSync(join(top, "new.jsonl"), "utf8")).toContain('{"task":"Three"');
  }, 60_000);
});

const hasSandbox =
  process.platform === "darwin" || spawnSync("bwrap", ["--unshare-all", "--bind", "/", "/", "true"]).status === 0;

describe.skipIf(!hasSandbox)("an agent as the evaluator", () => {
  /** Stands in for Claude Code, at 10,000 tokens a call. It does the task well only with the good skill. */
  const host = `#!/bin/sh
case "$(cat)" in
  *"Grade an agent"*"11 euros"*) said='{\\"assertion_results\\": [{\\"passed\\": true}, {\\"passed\\": true}]}' ;;
  *"Grade an agent"*) said='{\\"assertion_results\\": [{\\"passed\\": true}, {\\"passed\\": false}]}' ;;
  *currency*) test -f grade.cjs && said='11 euros' ;;
  *) said='12 dollars' ;;
esac
touch "$HOME/called"
printf '{"result": "%s", "modelUsage": {"model": {"inputTokens": 10000}}}' "$said"
`;

  async function user() {
    const { run, top, first, workspace } = edited();
    await recordFailure(workspace, { task: "Book it", correction: "In euros!", project: top, revision: first });
    await recordFailure(workspace, { task: "Book it somewhere unknown" });
    const HOME = scratch({ "bin/claude": host });
    chmodSync(join(HOME, "bin/claude"), 0o755);
    const env = { HOME, PATH: [join(HOME, "bin"), process.env.PATH].join(delimiter) };
    return { run: (...words) => run([...words, "--json"], env), wasCalled: () => existsSync(join(HOME, "called")) };
  }

  it.each([["evolve"], ["propose", FOLDER], ["compare", FOLDER, "HEAD"]])("%s waits for a yes", async (...words) => {
    const { run, wasCalled } = await user();
    const { code, stderr } = await run(...words, "--agent", "claude");
    expect(stderr).toMatch(/about 720,000 tokens of Claude Code, with a cap of 100,000 tokens.*--yes/s);
    expect([code, wasCalled()]).toEqual([1, false]);
  });

  it("stops at the cap, and goes on from there with a larger one", async () => {
    const { run } = await user();
    const words = ["compare", FOLDER, "HEAD", "--agent", "claude", "--yes"];
    const capped = await run(...words);
    expect(capped.json()).toMatchObject({ finding: "unclear", rollouts: 4, errors: 0, tokens: 80_000 });
    expect(capped.stderr).toMatch(/no commit .* passed over.*cost 80,000 tokens/s);
    const resumed = await run(...words, "--budget", "1m");
    expect(resumed.stderr).toContain("about 480,000 tokens");
    const { finding, rollouts, tokens, tasks } = resumed.json();
    expect([finding, tokens]).toEqual(["better", (rollouts - 4) * 20_000]);
    expect(tasks).toMatchObject([{ task: "Book it", current: { score: 0, tokens: 20_000 } }]);
  }, 60_000);

  it("refuses a host whose sandbox cannot hold a replay, and an amount that is not an agent's", async () => {
    const { run } = await user();
    const compare = (...words) => run("compare", FOLDER, "HEAD", ...words);
    expect(await compare("--agent", "gemini", "--yes")).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("sandbox"),
    });
    expect(await compare("--evaluator", "true", "--budget", "60k")).toMatchObject({ code: 2 });
  });

  it("spends nothing on a report that could not be written", async () => {
    const { run, wasCalled } = await user();
    const { code } = await run("compare", FOLDER, "HEAD", "--agent", "claude", "--yes", "--report", "none/report.html");
    expect([code, wasCalled()]).toEqual([2, false]);
  });
});
