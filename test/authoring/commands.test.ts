import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { openLibrary } from "../../src/index.js";
import { cli, exampleSkills, scratch, skill } from "../support/scratch.js";

const on = (skills, ...args) => cli([...args, "--skills", skills, "--home", scratch()]);

async function libraryOn(skills) {
  const library = await openLibrary({ skills: [skills], home: scratch() });
  onTestFinished(() => library.close());
  return library;
}

describe("the example skills", () => {
  it("pass the doctor and their own trigger tests", async () => {
    const library = await libraryOn(exampleSkills);
    expect(await library.doctor()).toMatchObject({ skills: 8, findings: [] });
    expect(await library.eval()).toMatchObject({ requests: 6, hitAt1: 1, recall: 1, falseLoads: 0 });
  });

  it("show each step's tools, scripts and references", async () => {
    const { steps } = (await on(exampleSkills, "show", "user_feedback_analysis", "--json")).json();
    expect(steps).toMatchObject([
      { title: "Read the feedback", tools: ["read_file"], scripts: [] },
      { tools: ["run_script"], scripts: ["scripts/sentiment.mjs"] },
      { tools: ["run_script"], scripts: ["scripts/cluster.mjs"] },
      { scripts: ["scripts/report.mjs"], references: ["references/report_template.md"] },
    ]);
  });
});

it("says why a skill that was asked for did not load", async () => {
  const library = await libraryOn(scratch({ "half-saved/SKILL.md": "" }));
  await expect(library.show("half_saved")).rejects.toThrow(/could not be loaded. The file is empty/);
});

describe("new", () => {
  it("writes a skill that routes, into a folder that it makes, and never over one", async () => {
    const folder = join(scratch(), "skills");
    const made = await on(
      folder,
      "new",
      "Plan_Meals",
      "-d",
      "Plans dinners: a week's menu.",
      "--step",
      "Ask.",
      "--json",
    );
    expect(made.json()).toEqual({ name: "plan-meals", path: join(folder, "plan-meals") });
    const library = await libraryOn(folder);
    expect((await library.route("plan a dinner menu for the week")).skills).toMatchObject([{ name: "plan-meals" }]);
    await expect(library.create({ name: "plan meals" })).rejects.toMatchObject({ kind: "conflict" });
    await expect(library.create({ name: "../out" })).rejects.toMatchObject({ kind: "invalid" });
    expect(readFileSync(join(folder, "plan-meals/SKILL.md"), "utf8")).toContain("1. Ask.");
  });

  it.each(["draft", "周报"])("leaves a description that the doctor asks to replace (%s)", async (name) => {
    const library = await libraryOn(scratch());
    await library.create({ name });
    expect((await library.doctor({ skills: [name] })).findings.map(({ check }) => check)).toEqual([
      "vague-description",
      "few-synonyms",
    ]);
  });
});

describe("doctor", () => {
  it("lists each kind of fault, worst first, and exits 1", async () => {
    const folder = scratch({
      "empty/SKILL.md": "",
      "a/scripts/other.py": "",
      ...skill("a", "Merges PDF files into one.", {
        body: "Run scripts/merge.py.",
        dependencies: "ghost, Read",
        tools: "Read",
      }),
      ...skill("b", "Merges PDF files into one file."),
      ...skill("Helper", "Handles all kinds of tasks.", { "allowed-tools": "A B C D E F G H I" }),
    });
    const { code, json } = await on(folder, "doctor", "--json");
    expect(code).toBe(1);
    expect(json().summary.map(({ severity, check, count }) => `${severity} ${check} ${count}`)).toEqual([
      "error unreadable 1",
      "error missing-file 1",
      "warning missing-dependency 1",
      "warning near-duplicate 2",
      "warning vague-description 1",
      "warning too-many-tools 1",
      "warning spec 1",
      "suggestion spec 1",
      "suggestion missing-section 3",
      "suggestion few-synonyms 3",
    ]);
    expect(json().listings[0]).toMatchObject({ host: "claude", skills: 3 });
  });

  it("puts first a skill that keeps failing, then what helps most, and only counts the rest", async () => {
    const jobs = ["kiln", "loom", "forge", "lathe", "press", "still", "crane", "mill", "pump", "drill"];
    const skills = jobs.map((job) => skill(job, `Operates the ${job} machinery.`, { body: `Run scripts/${job}.py.` }));
    const library = await libraryOn(scratch(Object.assign({}, ...skills)));
    await library.record(Array(30).fill({ task: "fire the kiln", skills: ["kiln"], failure: "the pots cracked" }));
    await library.record(Array(30).fill({ task: "weave", skills: ["loom"], failure: "429 rate limit exceeded" }));
    await library.context("/pump the cellar");
    const { advice, findings } = await library.doctor();
    expect(advice.map(({ check, skill }) => [check, skill])).toEqual([
      ["keeps-failing", "kiln"],
      ["no-embedder", undefined],
      ["untaught", undefined],
      ["missing-file", "pump"],
    ]);
    expect(findings.filter(({ check }) => check === "keeps-failing")).toMatchObject([{ severity: "warning" }]);
    await library.record(Array(6).fill({ task: "fire the kiln", skills: ["kiln"], success: true }));
    expect((await library.doctor({ skills: ["kiln"] })).advice).toMatchObject([{ check: "missing-file" }]);
  });

  it("asks for no file that only a comment names", async () => {
    const body =
      "<!-- generated by\nscripts/build-stubs.js; do not edit -->\n[//]: # (scripts/a.js)\n\n```yaml\nrun: ./scripts/deploy.sh\n```\n\nRun scripts/merge.py.";
    const { findings } = await (await libraryOn(scratch(skill("a", "Merges PDF files.", { body })))).doctor();
    expect(findings.filter(({ check }) => check === "missing-file")).toMatchObject([
      { message: expect.stringContaining("merge.py") },
    ]);
  });

  it("exits 0 on suggestions alone", async () => {
    const { code, stdout } = await on(scratch(skill("a", "Merges PDF files.")), "doctor");
    expect([code, stdout]).toEqual([
      0,
      expect.stringContaining("Checked 1 skill: 0 errors, 0 warnings, 2 suggestions."),
    ]);
  });
});

describe("eval", () => {
  const skills = { ...skill("pdf", "Merges PDF files."), ...skill("mail", "Sorts email into labels.") };

  it("measures a file of requests, and fails under a threshold", async () => {
    const rows = [
      { query: "merge these PDF files", expected: "PDF" },
      { query: "sort my email into labels", expected: ["pdf"] },
      { query: "tell me a joke", expected: [] },
      { query: "merge PDF files", expected: [] },
    ];
    const folder = scratch({ ...skills, "a.jsonl": `\uFEFF${rows.map((row) => JSON.stringify(row)).join("\r\n")}` });
    const { code, json, stderr } = await on(
      folder,
      "eval",
      join(folder, "a.jsonl"),
      "--min-hit",
      "60%",
      "--min-recall",
      "0.5",
      "--json",
    );
    expect(json()).toMatchObject({
      hitAt1: 0.5,
      recall: 0.5,
      falseLoads: 0.5,
      confusedPairs: [{ expected: "pdf", got: "mail", count: 1 }],
    });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/Hit@1 is 50.0 %; it must be at least 60.0 %.\n$/)]);
  });

  it("reads the skills' own tests, where another skill's loading is no fault", async () => {
    const library = await libraryOn(
      scratch({
        ...skills,
        "pdf/evals/triggers.json": '[{"query": "sort my email into labels", "should_trigger": false}]',
        "pdf/evals/evals.json":
          '{"skill_name": "pdf", "evals": [{"prompt": "merge PDF files", "should_trigger": true}, {"prompt": "a"}]}',
        "pdf/evals/timing.json": '{"total_tokens": 5}',
        "mail/evals/broken.json": "[{",
      }),
    );
    expect(await library.eval()).toMatchObject({
      requests: 2,
      recall: 1,
      falseLoads: 0,
      problems: [expect.stringContaining("broken.json")],
    });
  });

  it("names the line that lacks a label", async () => {
    const folder = scratch({ ...skills, "a.jsonl": '{"query": "a", "expected": []}\n{"query": "b"}' });
    expect(await on(folder, "eval", join(folder, "a.jsonl"))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/line 2 needs "expected"/),
    });
  });
});
