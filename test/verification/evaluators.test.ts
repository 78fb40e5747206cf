import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import * as compare from "../../src/evolve/compare/compare.js";
import { invoices, skillText } from "../support/drafts.js";
import { startModelServer } from "../support/model-server.js";
import { cli, scratch, workspaceOn } from "../support/scratch.js";
import { inEnglish } from "../support/words.js";

const compareFolders = inEnglish(compare.compareFolders);

const OLD = invoices["invoices/SKILL.md"];
const evals = JSON.stringify({
  evals: [{ prompt: "Book the invoice", files: ["evals/files/in.txt"], assertions: ["It gives the total in euros."] }],
});

function versions(more = {}, options = {}) {
  const cwd = scratch({
    ...{ "old/SKILL.md": OLD, "new/SKILL.md": `${OLD}3. Convert the currency.\n` },
    ...{ "old/evals/evals.json": evals, "old/evals/files/in.txt": "12 dollars", "new/evals/evals.json": "[]" },
    ...more,
  });
  const workspace = workspaceOn(scratch(), { cwd, ...options });
  return {
    cwd,
    compare: (evaluator, rest) => compareFolders(workspace, "old", "new", { evaluator, concurrency: 2, ...rest }),
  };
}

describe.skipIf(process.platform === "win32")("evaluators", () => {
  const grep = `read -r input; dir=$(echo "$input" | sed 's/.*"skillDir":"\\([^"]*\\)".*/\\1/'); echo working
    if grep -qi currency "$dir/SKILL.md"; then echo '{"success": true}'; else echo '{"score": 0}'; fi`;

  it("repairs a skill from one record, through the command line", async () => {
    const [root, home] = [scratch(invoices), scratch()];
    const record = {
      task: "Book the invoice; $(touch hacked)",
      skills: ["invoices"],
      failure: "The total is in dollars.",
    };
    const hint = { root_cause: "missing step", patch: "Add a step after step 1: Convert the currency." };
    const cwd = scratch({ "grade.sh": grep, "failure.json": JSON.stringify({ ...record, ...hint }) });
    const run = (...args) => cli([...args, "--skills", root, "--home", home, "--json"], { cwd });
    await run("record", "failure.json");
    const evolved = await run("evolve", "--evaluator", "sh grade.sh", "--apply");
    expect(evolved.json().proposals).toMatchObject([
      { skill: "invoices", rootCause: "missing-step", verdict: "accept", registered: true },
    ]);
    expect(evolved.stderr).toContain("Budget");
    expect(skillText(root)).toContain("2. Convert the currency");
    expect(existsSync(join(cwd, "hacked"))).toBe(false);
  });

  it("compares and proposes through the command line", async () => {
    const { cwd } = versions({
      "grade.sh": grep,
      "tasks.jsonl": '{"task": "Book it"}\r\n',
      "bad.jsonl": '{"query": "x"}',
    });
    const run = (...args) =>
      cli([...args, "--evaluator", "sh grade.sh", "--skills", scratch(invoices), "--json"], { cwd });
    expect((await run("compare", "new", "old", "--tasks", "tasks.jsonl")).json().verdict).toBe("reject");
    expect((await run("propose", "new", "--tasks", "tasks.jsonl")).json()).toMatchObject({
      verdict: "accept",
      registered: false,
    });
    expect(await run("propose", "new", "--tasks", "bad.jsonl")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('"task"'),
    });
  });

  it.each([
    ["exits", `echo '{"success": true}'; echo broken >&2; exit 3`, /exited with 3. broken/],
    ["prints no grade", "echo fine", /printed no/],
    ["scores out of range", `echo '{"score": 7}'`, /0 to 1/],
    ["hangs", "sleep 60", /took over|timed out/],
  ])("takes a command that %s for no evidence", async (name, command, reason) => {
    const { compare } = versions({}, { settings: { trialTimeoutSeconds: name === "hangs" ? 0.05 : 60 } });
    expect(await compare(command, { maxRollouts: 2 })).toMatchObject({
      verdict: "undecided",
      reason: expect.stringMatching(reason),
    });
  });

  async function modelSettings() {
    const server = await startModelServer(({ text }) => {
      if (!text.includes("Grade an agent's work"))
        return text.includes("Convert the currency") ? "11 euros" : "12 dollars";
      return JSON.stringify({ assertion_results: [{ passed: text.includes("11 euros") }] });
    });
    onTestFinished(() => server.close());
    return { settings: { model: "scripted", modelUrl: server.url } };
  }

  it("runs the built-in agent for a checker, with the eval's files and without its answers", async () => {
    const { compare } = versions({}, await modelSettings());
    const checker = ({ output, workDir, skillDir }) =>
      output.includes("euros") &&
      readFileSync(join(workDir, "evals/files/in.txt"), "utf8") !== "" &&
      !existsSync(join(skillDir, "evals"));
    expect(await compare({ agent: "builtin", checker })).toMatchObject({ verdict: "accept", errors: 0 });
  });

  it("grades by the older version's evals", async () => {
    const { compare } = versions({}, await modelSettings());
    expect(await compare({ agent: "builtin" })).toMatchObject({ verdict: "accept", current: 0, candidate: 1 });
  });
});
