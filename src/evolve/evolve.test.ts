import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { draftAdding, filesOf, invoices, skillText } from "../../test/support/drafts.js";
import { scratch, skill, workspaceOn, writeFiles } from "../../test/support/scratch.js";
import { inEnglish } from "../../test/support/words.js";
import { seededRandom } from "../base/random.js";
import { openLibrary } from "../doors/library/open-library.js";
import * as tested from "./evolve.js";
import { findLostChanges } from "./register/reoffer.js";
import { approveProposal } from "./register/review.js";

const evolve = inEnglish(tested.evolve);

const numbered = (text, count) => Array.from({ length: count }, (_, index) => `${text} ${index}`);
const [foreign, domestic] = [numbered("Book the foreign invoice", 6), numbered("Book the domestic invoice", 6)];
const read = (skillDir) => readFileSync(join(skillDir, "SKILL.md"), "utf8");
const needsCurrency = ({ task, skillDir }) => task.includes("domestic") || read(skillDir).includes("currency");

const records = [
  ...foreign.map((task) => ({ id: task, task, failure: "The total is wrong." })),
  ...domestic.map((task) => ({ id: task, task, outcome: "success" })),
].map((task) => ({ ...task, source: "test", skills: [{ skill: "invoices" }] }));

async function library(options, root = scratch(invoices)) {
  const workspace = workspaceOn(root, options);
  await workspace.record(records);
  const draft = (line) => draftAdding(root, line, { idea: line, evidence: [foreign[0]], related: foreign.slice(1) });
  /** Drafts each line once, and rewrites with the next of `rewrites`. */
  const proposer = (lines, rewrites = []) => ({
    propose: async ({ isKnown }) => lines.filter((line) => !isKnown(line)).map(draft),
    rewrite: vi.fn(async (_, { attempt }) => rewrites[attempt - 1] && draft(rewrites[attempt - 1])),
  });
  return { root, workspace, proposer };
}

describe("evolve", () => {
  it("verifies a patch to a person's skill, and registers it only with apply and no second trial", async () => {
    const notices = [];
    const { root, workspace, proposer } = await library({ onNotice: (notice) => notices.push(notice) });
    const options = { evaluator: needsCurrency, proposer: proposer(["3. Convert the currency."]) };
    const first = await evolve(workspace, options);
    expect(first.proposals).toMatchObject([{ verdict: "accept", registered: false }]);
    expect(notices).toContainEqual(expect.stringMatching(/^Budget/));
    expect(skillText(root)).not.toContain("currency");

    expect(await evolve(workspace, { ...options, apply: true })).toMatchObject({
      rollouts: 0,
      proposals: [{ registered: true }],
    });
    expect(skillText(root)).toContain("currency");
    expect((await evolve(workspace, options)).proposals).toEqual([]);
  });

  it("calls nothing verified and changes nothing without an evaluator", async () => {
    const { workspace, proposer } = await library();
    const { proposals } = await evolve(workspace, { apply: true, proposer: proposer(["3. Convert the currency."]) });
    expect(proposals).toMatchObject([{ verdict: "undecided", verified: false, registered: false }]);
  });

  it("refuses a reworded twin of the skill that its tasks load already", async () => {
    const { workspace } = await library();
    await workspace.record([
      { id: "x", task: "Extract the totals from supplier invoices", failure: "Wrong.", source: "test" },
    ]);
    const text = skill("bills", "Extract totals from supplier invoices, and chase late reminders.")["bills/SKILL.md"];
    const draft = {
      skill: "bills",
      files: filesOf({ "SKILL.md": text }),
      summary: "New.",
      origin: "model",
      evidence: ["x"],
    };
    const { proposals } = await evolve(workspace, { proposer: { propose: async () => [draft] } });
    expect(proposals[0].reason).toContain("already go to invoices");
  });

  it("judges on tasks that the patch was not written from", async () => {
    const { workspace, proposer } = await library();
    const evaluator = ({ task, skillDir }) =>
      task === foreign[0] ? read(skillDir).includes("Only") : task.includes("domestic");
    const { proposals } = await evolve(workspace, { evaluator, apply: true, proposer: proposer(["Only that one."]) });
    expect(proposals).toMatchObject([{ verdict: "reject" }]);
  });

  it("rewrites a regression at most twice, and remembers the refusals", async () => {
    const { workspace, proposer } = await library();
    const evaluator = ({ task, skillDir }) => task.includes("domestic") !== read(skillDir).includes("currency");
    const stubborn = proposer(["Any currency."], ["Each currency.", "Every currency.", "All currency."]);
    const { proposals } = await evolve(workspace, { evaluator, apply: true, proposer: stubborn });
    expect(proposals.map(({ reason }) => reason)).toEqual(Array(3).fill(expect.stringContaining("regression")));
    expect(stubborn.rewrite.mock.calls[0][1].tasks[0]).toContain("domestic");
    expect(await evolve(workspace, { evaluator, proposer: stubborn })).toEqual({ proposals: [], rollouts: 0 });
  });

  it("takes a rewrite that mends the regression, also of a proposal from an earlier round", async () => {
    const { root, workspace, proposer } = await library();
    const evaluator = (attempt) => needsCurrency(attempt) && !read(attempt.skillDir).includes("Always");
    const mending = proposer(["Always convert the currency."], ["Convert a foreign currency."]);
    await evolve(workspace, { proposer: mending });
    const { proposals } = await evolve(workspace, { evaluator, apply: true, proposer: mending });
    expect(proposals.map(({ status }) => status)).toEqual(["rejected", "registered"]);
    expect(skillText(root)).toContain("a foreign currency");
  });

  it("resumes after the budget, an interruption and an outage, and runs no trial twice", async () => {
    const lines = ["3. Convert the currency."];
    const whole = await library();
    const options = { seed: 7, concurrency: 1 };
    const expected = await evolve(whole.workspace, {
      ...options,
      evaluator: needsCurrency,
      proposer: whole.proposer(lines),
    });

    const { workspace, proposer } = await library();
    const stop = new AbortController();
    let [scored, isDown] = [0, false];
    const evaluator = (attempt) => {
      if (scored === 14 && !stop.signal.aborted) stop.abort();
      if (isDown || attempt.signal.aborted) throw new Error("503");
      scored++;
      return needsCurrency(attempt);
    };
    const round = (more) => evolve(workspace, { ...options, evaluator, proposer: proposer(lines), ...more });
    expect(await round({ budget: 10 })).toMatchObject({ proposals: [{ verdict: "undecided", reason: /budget/ }] });
    await expect(round({ signal: stop.signal })).rejects.toThrow(/abort/);
    isDown = true;
    await new Promise((resolve) => setTimeout(resolve, 5));
    expect((await round()).proposals[0].reason).toContain("keeps failing");
    isDown = false;
    expect((await round()).proposals[0].gate).toEqual(expected.proposals[0].gate);
    expect(scored).toBe(expected.rollouts);
  });

  it("is not worn down by many candidates that change nothing real, and reuses the parent's scores", async () => {
    const { workspace, proposer } = await library({ settings: { maxRewrites: 0, screenTasks: 0 } });
    const random = seededRandom(11);
    const options = { evaluator: () => random() < 0.5, seed: 3, concurrency: 1, maxRollouts: 30, apply: true };
    const { proposals } = await evolve(workspace, { ...options, proposer: proposer(numbered("Be careful", 12)) });
    const gates = proposals.flatMap(({ gate }) => gate ?? []);
    expect(gates.length).toBeGreaterThan(8);
    expect(proposals.filter(({ verified }) => verified)).toEqual([]);
    expect(gates.reduce((sum, { alpha }) => sum + alpha, 0)).toBeLessThan(0.05);
    expect([gates[0].reused, gates.at(-1).reused > 0]).toEqual([0, true]);
  });

  it("gives trials a scratch copy, and does not register over an edit made meanwhile", async () => {
    const { root, workspace, proposer } = await library();
    const evaluator = (attempt) => {
      const grade = needsCurrency(attempt);
      writeFileSync(join(attempt.skillDir, "SKILL.md"), "currency");
      if (!skillText(root).includes("Mine.")) appendFileSync(join(root, "invoices/SKILL.md"), "Mine.\n");
      return grade;
    };
    const { proposals } = await evolve(workspace, {
      evaluator,
      apply: true,
      proposer: proposer(["Convert the currency."]),
    });
    expect(proposals).toMatchObject([
      { verdict: "accept", registered: false, reason: expect.stringContaining("has changed") },
    ]);
    expect(skillText(root)).toBe(`${invoices["invoices/SKILL.md"]}Mine.\n`);
  });

  it("offers a change again when an installer's update has undone it", async () => {
    const root = join(scratch({ "skills-lock.json": '{"skills": {"invoices": {}}}' }), ".agents/skills");
    writeFiles(root, invoices);
    const { workspace, proposer } = await library({}, root);
    const options = { evaluator: needsCurrency, apply: true, proposer: proposer(["3. Convert the currency."]) };
    const [held] = (await evolve(workspace, options)).proposals;
    expect(held).toMatchObject({ verdict: "accept", registered: false });
    await approveProposal(workspace, held.id);

    writeFiles(root, { "invoices/SKILL.md": invoices["invoices/SKILL.md"].replace("totals", "sums") });
    expect(await findLostChanges(workspace)).toMatchObject([{ id: held.id }]);
    const [again] = (await evolve(workspace, { proposer: proposer([]) })).proposals;
    await approveProposal(workspace, again.id);
    expect(skillText(root)).toMatch(/sums[\s\S]*currency/);
  });

  it("runs by itself as a library option, within the daily budget", async () => {
    const { root, workspace, proposer } = await library();
    const evaluator = vi.fn(needsCurrency);
    const round = async (dailyBudget) => {
      const onRound = vi.fn();
      const loop = { evaluator, proposer: proposer(["Convert the currency."]), apply: true, intervalSeconds: 0.01 };
      const opened = await openLibrary({
        skills: [root],
        home: workspace.home,
        evolve: { ...loop, dailyBudget, onRound },
      });
      await vi.waitFor(() => expect(onRound).toHaveBeenCalled(), 60_000);
      await opened.close();
      return onRound.mock.calls[0][0].proposals[0];
    };
    await round(4);
    expect((await round(4)).verdict).toBe("undecided");
    expect(evaluator).toHaveBeenCalledTimes(4);
    expect((await round(500)).registered).toBe(true);
  });
});
