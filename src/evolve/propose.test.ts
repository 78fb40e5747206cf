import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { invoices, skillText } from "../../test/support/drafts.js";
import { scratch, skill, workspaceOn } from "../../test/support/scratch.js";
import { inEnglish } from "../../test/support/words.js";
import { archiveSkill } from "./lifecycle/archive.js";
import * as tested from "./propose.js";
import { updateProposal } from "./register/proposals.js";

const propose = inEnglish(tested.propose);

const TIDES = "Predict high and low tide times for a harbour from its tide tables.";
const tasks = [
  "When is high tide in Brest harbour?",
  "Predict low tide times for Dover",
  "Tide times for Cork harbour",
];
const helps = ({ skillDir }) => skillDir !== null;

function library(options) {
  const root = scratch(invoices);
  const workspace = workspaceOn(root, options);
  const offer = (files, more) => {
    const name = Object.keys(files)[0].split("/")[0];
    return propose(workspace, join(scratch(files), name), { evaluator: helps, tasks, ...more });
  };
  return { root, workspace, offer };
}

describe("propose", () => {
  it("registers a new skill that lifts its tasks, and evicts the weakest over the cap", async () => {
    const { root, offer } = library({ settings: { cap: 1 } });
    expect(await offer(skill("tides", TIDES))).toMatchObject({ verdict: "accept", registered: true });
    await offer(skill("sourdough", "Scale a sourdough recipe by baker's percentages."), {
      tasks: ["Scale my sourdough recipe"],
    });
    expect(readdirSync(root).sort()).toEqual(["invoices", "sourdough"]);
  });

  it("tries a new skill against the one that its tasks load already", async () => {
    const { offer } = library();
    await offer(skill("tides", TIDES));
    const reworded = skill(
      "sea-level",
      "Tell a sailor when the water in a harbour is high or low, and the tide times.",
    );
    const refused = await offer(reworded);
    expect(refused).toMatchObject({ verdict: "reject", evidenceKind: "task", gate: { current: 1, candidate: 1 } });
    expect(refused.reason).toContain("against tides");
    const better = ({ skillDir }) => skillDir.endsWith("sea-level");
    expect(await offer(reworded, { evaluator: better })).toMatchObject({ verdict: "accept" });
  });

  it("raises step evidence to task evidence, and keeps it while tasks settle nothing", async () => {
    const { workspace, offer } = library({ settings: { approval: "none" } });
    const open = await offer(skill("tides", TIDES), { evaluator: undefined });
    await updateProposal(await workspace.store(), open, { verdict: "accept", gateKind: "step" });
    expect(await offer(skill("tides", TIDES), { maxRollouts: 2 })).toMatchObject({
      verified: true,
      evidenceKind: "step",
    });
    expect(await offer(skill("tides", TIDES))).toMatchObject({ verified: true, evidenceKind: "task" });
  });

  it("refuses one whose tasks succeed anyway, remembers that, and looks again with another evaluator", async () => {
    const { offer } = library();
    const evaluator = vi.fn(() => true);
    expect((await offer(skill("tides", TIDES), { evaluator })).verdict).toBe("reject");
    evaluator.mockClear();
    expect((await offer(skill("tides", TIDES), { evaluator })).verdict).toBe("reject");
    expect(evaluator).not.toHaveBeenCalled();
    expect(await offer(skill("tides", TIDES))).toMatchObject({ registered: true, gate: { alpha: 0.05 / 6 } });
  });

  it("holds a verified skill that brings a script", async () => {
    const files = { ...skill("tides", TIDES), "tides/scripts/tide.py": "token = read_token()\n" };
    expect(await library().offer(files, { apply: true })).toMatchObject({ verdict: "accept", registered: false });
  });

  const evals = JSON.stringify({ evals: [{ prompt: tasks[0], expected_output: "High tide is at 06:42 and 19:05." }] });
  it.each([
    ["no change", invoices, /changes nothing/],
    [
      "a near-duplicate",
      skill("bills", "Extract the due dates and totals from supplier invoices into a ledger."),
      /--as invoices/,
    ],
    ["a vague skill", skill("helper", "Handles all kinds of tasks."), /vague/],
    ["a vague skill in Chinese", skill("helper", "处理各种任务"), /vague/],
    [
      "an eval's answer",
      {
        ...skill("tides", TIDES, { body: "Say that high tide is at 06:42 and 19:05." }),
        "tides/evals/evals.json": evals,
      },
      /pasted/,
    ],
    ["a task's answer", skill("tides", TIDES, { body: `If asked "${tasks[0]}", answer "06:42".` }), /pasted/],
    ["a skill that its requests would not find", skill("moon", "Draw lunar phase calendars as posters."), /recall/],
  ])("refuses %s without a trial", async (_, files, reason) => {
    const evaluator = vi.fn(helps);
    const proposal = await library().offer(files, { evaluator });
    expect(proposal).toMatchObject({ verdict: "reject", registered: false, reason: expect.stringMatching(reason) });
    expect(evaluator).not.toHaveBeenCalled();
  });

  it("refuses a secret, and stores none of it", async () => {
    const { workspace, offer } = library();
    const key = ["sk", "live", "4eC39HqLyjWDarjtT1zdp7dc"].join("-");
    expect((await offer(skill("tides", TIDES, { body: `Call the service with ${key}.` }))).reason).toContain("secret");
    const blobs = await (await workspace.store()).selectFrom("blobs").select("content").execute();
    expect(blobs.map(({ content }) => atob(content)).join()).toMatch(/with \[redacted\]/);
    expect(blobs.map(({ content }) => atob(content)).join()).not.toContain(key);
  });

  it("refuses a copy of an archived skill", async () => {
    const { workspace, offer } = library();
    await offer(skill("tides", TIDES));
    await archiveSkill(workspace, (await workspace.catalog.current()).get("tides"), "Idle.");
    expect((await offer(skill("tide-times", TIDES))).reason).toContain("restore tides");
  });

  it("refuses a skill that takes another's requests", async () => {
    const { workspace, offer } = library();
    const request = "Extract the totals from this supplier invoice";
    await workspace.record([{ task: request, outcome: "success", source: "test", skills: [{ skill: "invoices" }] }]);
    const greedy = skill("tides", TIDES, { triggers: ["extract the totals", "supplier invoice"] });
    expect((await offer(greedy)).reason).toContain("breaks routing");
  });

  it("takes a refused duplicate as a revision, under the other skill's name", async () => {
    const { root, workspace, offer } = library();
    const description = "Extract the due dates and totals from supplier invoices into a ledger.";
    const { id } = await offer(skill("bills", description, { body: "Convert the currency." }));
    const evaluator = ({ skillDir }) => readFileSync(join(skillDir, "SKILL.md"), "utf8").includes("currency");
    expect((await propose(workspace, id, { as: "invoices", evaluator, tasks, apply: true })).registered).toBe(true);
    expect(skillText(root)).toMatch(/name: invoices[\s\S]*currency/);
  });
});
