import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, it, onTestFinished } from "vitest";
import { editProposal } from "../../src/evolve/learn/edit.js";
import { deploy, exportSales, inProject, user } from "../support/learner.js";
import { startModelServer } from "../support/model-server.js";
import { command, filesIn, scratch, skill, workspaceOn, writeFiles } from "../support/scratch.js";

const written = {
  name: "sales-report",
  description: "Export the sales report for a month with salesctl, and upload it.",
  whenToUse: "The user asks for a month's sales report.",
  steps: ["Run `salesctl export --month MONTH`.", "Upload the file."],
  errorRules: ["The export is empty: ask for the month again."],
  synonyms: ["sales report", "monthly sales", "export sales", "销售报表", "导出销售数据"],
};

describe("learn", () => {
  it("makes a skill with a working script of a job done three times, and changes no file until it is approved", async () => {
    const me = user();
    exportSales(me);
    const before = filesIn(me.project);
    const { proposals } = await me.learn();
    expect(proposals).toMatchObject([{ kind: "new-skill", skill: "export-sales-report" }]);
    expect(proposals[0].quotes[0].text).toBe("Export the sales report for 2026-03");
    expect(filesIn(me.project)).toEqual(before);
    expect(existsSync(proposals[0].folder)).toBe(false);
    expect((await me.learn()).proposals).toHaveLength(1);

    await me.run(["approve", proposals[0].id]);
    const routed = (await me.run(["route", "export the sales report for 2026-07", "--json"])).json();
    expect(routed.skills[0].name).toBe("export-sales-report");
    const script = readFileSync(join(proposals[0].folder, "scripts/run.sh"), "utf8");
    const printed = execFileSync("bash", ["-c", `salesctl() { printf '%s|' "$@"; }\n${script}`, "run.sh", "a $b"]);
    expect(String(printed)).toBe("export|--month|a $b|-o|sales-a $b.csv|upload|sales-a $b.csv|");
    expect((await me.learn()).proposals).toEqual([]);
  });

  it("keeps a skill in the project that it was learned in, named after what it works on", async () => {
    const me = user();
    for (const month of ["2026-01", "2026-02", "2026-03"]) {
      me.talk([[`导出 ${month} 的销售报表`, `gzip -k out/sales-${month}.csv`, `sha256sum out/sales-${month}.csv.gz`]]);
    }
    const [{ id }] = (await me.learn()).proposals;
    await me.run(["approve", id]);
    expect(me.read(".claude/skills/sales/SKILL.md")).toContain("销售报表");
    const elsewhere = await me.run(["list", "--json"], { cwd: scratch({ ".git/HEAD": "" }) });
    expect(elsewhere.json().skills).toEqual([]);
    expect((await me.run(["rollback", id])).code).toBe(0);
    expect((await me.run(["list", "--json"])).json().skills).toEqual([]);
  });

  it.each([
    ["npm test", "instructions"],
    ["pdftool merge a.pdf", "patch"],
  ])("takes an error of `%s`, under a skill that all projects share, for %s", async (failing, kind) => {
    const me = user();
    writeFiles(me.home, inProject(skill("pdf", "Merge PDF files.", { body: "Run `pdftool merge`, then `npm test`." })));
    const turn = ["合并这些文件", [failing, "Error: ENOENT: no such file 'gen.txt'"], "npm run gen", failing];
    for (const _ of [1, 2]) me.talk([turn], { using: "pdf" });
    const { proposals } = await me.learn();
    expect(proposals).toMatchObject([{ kind }]);
    await me.run(["approve", proposals[0].id]);
    if (kind === "instructions") expect(me.read("CLAUDE.md")).toMatch(/^## 学到的规则\n\n- 如果 `npm test`/);
    await me.run(["rollback", proposals[0].id]);
    expect(existsSync(join(me.project, "CLAUDE.md"))).toBe(false);
  });

  it("gives nothing for chores, one-offs, corrected jobs or another project's work", async () => {
    const me = user();
    for (const n of [1, 2, 3]) {
      me.talk([["commit and push", "npm test", "git add -A", `git commit -m "Fix ${n}"`, "git push"]]);
      me.talk([[`Rotate key ${n}`, `vaultctl rotate ${n}`, "vaultctl reload"], [`No, that's wrong.`]]);
    }
    me.talk([["Convert the video", "ffmpeg -i a.mov a.mp4", "ffprobe a.mp4"]]);
    exportSales(me, { cwd: scratch({ ".git/HEAD": "" }) });
    expect((await me.learn()).proposals).toEqual([]);
  });

  it("takes a repeated correction for a patch, and not for a job of its own", async () => {
    const me = user(deploy);
    const correction = [
      "No, always run dbctl migrate before you upgrade the chart",
      "dbctl migrate",
      "helm upgrade shop",
    ];
    for (const _ of [1, 2, 3]) me.talk([["Deploy the shop", "helm upgrade shop"], correction], { using: "deploy" });
    expect((await me.learn()).proposals).toMatchObject([{ kind: "patch", skill: "deploy" }]);
  });

  it("leaves nothing of a forgotten draft in the home", async () => {
    const me = user(deploy);
    exportSales(me);
    expect((await me.learn()).proposals).toHaveLength(1);
    await me.run(["forget", "--all"]);
    const quoting = filesIn(join(me.home, ".repertoire")).filter((file) => readFileSync(file).includes("export-sales"));
    expect(quoting).toEqual([]);
  });

  it("adds a correction that belongs to no skill to the project's file, and takes it out byte for byte", async () => {
    const original = "\uFEFF# Shop\r\n\r\nBe brief.";
    const me = user({ "AGENTS.md": original });
    for (const name of ["zod", "yaml"]) me.talk([[`Add ${name}`, `npm install ${name}`], ["No, use pnpm, not npm."]]);
    const [proposal] = (await me.learn()).proposals;
    expect(proposal).toMatchObject({
      kind: "instructions",
      skill: "AGENTS.md",
      quotes: [{ text: "No, use pnpm, not npm." }],
    });
    expect(me.read("AGENTS.md")).toBe(original);
    expect((await me.run(["evolve"])).code).toBe(0);
    expect((await me.run(["proposals", proposal.id])).stdout).toContain("+- Use pnpm, not npm.");

    await me.run(["approve", proposal.id]);
    expect(me.read("AGENTS.md")).toBe(`${original}\r\n\r\n## Learned rules\r\n\r\n- Use pnpm, not npm.`);
    expect(await me.run(["rollback"])).toMatchObject({ code: 2, stderr: expect.stringContaining("changed AGENTS.md") });
    expect((await me.run(["rollback", "AGENTS.md"])).code).toBe(0);
    expect(me.read("AGENTS.md")).toBe(original);
    for (const name of ["hono", "vite"]) me.talk([[`Add ${name}`, `npm i ${name}`], ["No, use pnpm instead of npm."]]);
    expect((await me.learn()).proposals).toEqual([]);
  });

  it("makes a project's rule of a lesson that recurs whichever skill is in use", async () => {
    const me = user(deploy);
    const recovery = [
      ["npm test", "Error: ENOENT: no such file or directory, open 'generated/schema.json'"],
      "npm run gen",
      "npm test",
    ];
    me.talk([["部署商店", ...recovery], ["继续"], ["不对，我们这个项目要用 pnpm，不要用 npm"]], { using: "deploy" });
    me.talk([["加个优惠券功能", ...recovery], ["继续"], ["错了，说过多少次了，用 pnpm 不要用 npm"]]);
    const { proposals } = await me.learn();
    expect(proposals.map(({ kind }) => kind)).toEqual(["instructions", "instructions"]);
    const summaries = proposals.map(({ summary }) => summary).join("\n");
    expect(summaries).toContain("要用 pnpm，不要用 npm");
    expect(summaries).toContain("先执行 `npm run gen` 再重试");
    const { stdout } = await me.run(["learn"], { env: { HOME: me.home, USERPROFILE: me.home, LANG: "zh_CN.UTF-8" } });
    expect(stdout).toContain("用户说过 2 次。");
  });

  it("refuses an edit that makes two rules of one, and starts the next edit from it", async () => {
    const me = user({ "AGENTS.md": "# Shop\n" });
    for (const name of ["zod", "yaml"]) me.talk([[`Add ${name}`, `npm install ${name}`], ["No, use pnpm, not npm."]]);
    const [proposal] = (await me.learn()).proposals;
    const workspace = workspaceOn(scratch(), { home: join(me.home, ".repertoire") });
    const [typed, refused] = ["- Use pnpm.\r\n- Run pnpm dedupe.\r\n", new Map()];
    const edit = (change) => editProposal(workspace, proposal, ([path]) => change(path), refused);
    await expect(edit((path) => writeFileSync(path, typed))).rejects.toThrow("one rule");
    const { id } = await edit((path) => writeFileSync(path, readFileSync(path, "utf8").replace("- Run", "  Then run")));
    await me.run(["approve", id]);
    expect(me.read("AGENTS.md")).toContain("\n- Use pnpm. Then run pnpm dedupe.\n");
  });

  it("writes through no link that leads out of the project", async () => {
    const me = user();
    const outside = join(scratch({ notes: "Mine.\n" }), "notes");
    symlinkSync(outside, join(me.project, "CLAUDE.md"));
    me.talk([["加个依赖", "npm install zod"], ["不对，以后都用 pnpm，不要用 npm"]]);
    const [{ id }] = (await me.learn()).proposals;
    expect((await me.run(["approve", id])).code).toBe(1);
    expect(readFileSync(outside, "utf8")).toBe("Mine.\n");
  });

  it("patches a skill from an error that the agent got past, and the patch outlasts unrelated edits", async () => {
    const me = user(deploy);
    const turn = [
      "Deploy",
      ["helm upgrade shop ./chart", "Error: missing in charts/: redis"],
      "helm dependency update ./chart",
      "helm upgrade shop ./chart",
    ];
    me.talk([turn], { using: "deploy" });
    expect((await me.learn()).proposals).toEqual([]);
    me.talk([turn], { using: "deploy" });
    const [{ id, kind }] = (await me.learn()).proposals;
    expect(kind).toBe("patch");

    const file = ".claude/skills/deploy/SKILL.md";
    writeFiles(me.project, {
      ".claude/skills/deploy/evals/evals.json": "{}",
      [file]: me.read(file).replace("the image", "both images"),
    });
    expect((await me.run(["approve", id])).code).toBe(0);
    expect(me.read(file)).toMatch(/both images[\s\S]*run `helm dependency update .\/chart` and try again/);
    expect(me.read(".claude/skills/deploy/evals/evals.json")).toBe("{}");
  });

  it("merges near-duplicates, and archives one only on approval", async () => {
    const description = "Extract totals and due dates from supplier invoices into a ledger.";
    const me = user(
      inProject({
        ...skill("invoices", description, { body: "1. Read it.\n2. Write the ledger row." }),
        ...skill("bills", description, { body: "Check the VAT." }),
      }),
    );
    const [{ id, kind }] = (await me.learn()).proposals;
    expect(kind).toBe("merge");
    await me.run(["approve", id]);
    expect((await me.run(["list", "--json"])).json().skills.map(({ name }) => name)).toEqual(["invoices"]);
    expect(me.read(".claude/skills/invoices/references/bills.md")).toContain("Check the VAT.");
  });

  it("merges no siblings", async () => {
    const sibling = (place) =>
      skill(`deploy-${place}`, `Deploy the web shop to the ${place} cluster with helm, and watch the rollout.`);
    expect((await user(inProject({ ...sibling("staging"), ...sibling("production") })).learn()).proposals).toEqual([]);
  });

  it("widens a description by the requests that missed it", async () => {
    const me = user(deploy);
    for (const prompt of ["push a preview environment for QA", "I need a preview environment"])
      me.talk([[prompt]], { using: "deploy" });
    const [{ id }] = (await me.learn()).proposals;
    await me.run(["approve", id]);
    expect((await me.run(["route", "a preview environment, please", "--json"])).json().skills[0].name).toBe("deploy");
  });

  it("asks a model only after a yes, within the budget, and once", async () => {
    const me = user();
    exportSales(me);
    const model = await startModelServer([JSON.stringify({ proposals: [] })]);
    onTestFinished(model.close);
    writeFiles(me.home, { ".repertoire/settings.json": JSON.stringify({ model: "scripted", modelUrl: model.url }) });
    expect((await me.run(["learn"])).stderr).toMatch(/This takes about [\d,]+ tokens.*Nothing was spent/s);
    expect((await me.run(["learn", "--yes", "--budget", "100"])).stderr).toContain("ran out");
    expect(model.requests).toEqual([]);

    const judged = await me.learn("--yes");
    expect(judged.proposals).toEqual([]);
    expect(judged.tokens).toBeGreaterThan(500);
    expect(await me.learn("--yes")).toMatchObject({ proposals: [], tokens: 0 });
  });

  it("works through one MCP tool", async () => {
    const me = user();
    exportSales(me);
    const client = new Client({ name: "test", version: "1" });
    const env = { HOME: me.home, USERPROFILE: me.home };
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args: [command, "mcp"], cwd: me.project, env }),
    );
    onTestFinished(() => client.close());
    const call = async (input) => (await client.callTool({ name: "learn", arguments: input })).content[0].text;
    const [, id] = /# Question (\w+)/.exec(await call({}));
    const proposals = [{ why: "It recurs.", quotes: ["Export the sales report"], skill: written }];
    expect(await call({ answers: { [id]: { proposals } } })).toContain("(new-skill, sales-report)");

    me.talk([["save this as a skill"]], { timestamp: new Date().toISOString() });
    expect(await call({ skill: { name: "sales" } })).toContain("cannot be saved");
    expect(await call({ skill: { ...written, request: "save this as a skill" } })).toMatch(/^Saved in/);
  });

  it("hands its questions to the calling agent, and takes no quote that is not in the records", async () => {
    const me = user();
    exportSales(me);
    await me.learn();
    const answer = async ({ questions: [{ id }] }, quote) => {
      const input = JSON.stringify({ [id]: { proposals: [{ why: "It recurs.", quotes: [quote], skill: written }] } });
      return (await me.run(["learn", "--answers", "-", "--json"], { input })).json();
    };
    const refused = await answer(await me.learn("--questions"), "Always mail it to me");
    expect(refused.questions[0].prompt).toContain("no quote that stands in the records");
    expect((await answer(refused, "salesctl export --month 2026-02")).proposals).toMatchObject([
      { skill: "sales-report", origin: "model" },
    ]);
    expect((await me.learn("--questions")).questions).toEqual([]);
  });
});

describe("saving from a conversation", () => {
  const request = "把刚才的做法存成技能";
  const save = async (me, more) =>
    (await me.run(["save", "-", "--json"], { input: JSON.stringify({ ...written, request, ...more }) })).json();

  it("is found by routing once installed", async () => {
    const me = user();
    const routed = async (text) => (await me.run(["route", text, "--json"])).json().skills.map(({ name }) => name);
    expect(await routed(request)).toEqual([]);
    await me.run(["install", "claude", "--yes"]);
    expect(await routed(request)).toEqual(["save-as-skill"]);
    expect(await routed("save what we just did as a skill")).toEqual(["save-as-skill"]);
    expect(await routed("save the file and run the tests")).toEqual([]);
  });

  it("registers text that the user asked for, and holds a script or a skill that nobody asked for", async () => {
    const me = user();
    expect(await save(me)).toMatchObject({ status: "open", reason: expect.stringContaining("do not show the user") });
    me.talk([[request]], { timestamp: new Date().toISOString() });
    const scripts = [{ name: "run.sh", content: "salesctl export" }];
    expect(await save(me, { scripts })).toMatchObject({ status: "open", reason: expect.stringContaining("script") });
    const saved = await save(me);
    expect(saved.registered).toBe(true);
    expect(readFileSync(join(saved.folder, "SKILL.md"), "utf8")).toContain("salesctl export --month MONTH");
  });

  it("keeps it in the project, unless it is for all", async () => {
    const me = user();
    me.talk([[request]], { timestamp: new Date().toISOString() });
    expect((await save(me)).folder).toBe(join(me.project, ".claude/skills/sales-report"));
    const general = { name: "bisect", description: "Find the commit that broke a test.", allProjects: true };
    const synonyms = ["bisect", "which commit", "find regression", "二分查找", "哪个提交"];
    const saved = await save(me, { ...general, synonyms, whenToUse: "A test broke.", steps: ["Run `git bisect`."] });
    expect(saved).toMatchObject({ registered: true, folder: join(me.home, ".claude/skills/bisect") });
  });

  it("does not take the mention of a skill for a request to save one", async () => {
    const me = user();
    const [mention, asked] = ["use the deploy skill", "save what we just did as a skill"];
    me.talk([[mention], [asked]], { timestamp: new Date().toISOString() });
    expect((await save(me, { request: mention })).registered).toBe(false);
    expect((await save(me, { request: asked })).registered).toBe(true);
  });
});
