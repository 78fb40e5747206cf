import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { proposeInstruction } from "../../src/evolve/register/instructions.js";
import { openProposal } from "../../src/evolve/register/open-proposal.js";
import { skillState } from "../../src/evolve/register/state.js";
import { serveSkill } from "../../src/library/serving.js";
import { perform } from "../../src/operations/operation.js";
import { operations } from "../../src/operations/registry.js";
import { draftAdding, filesOf, invoices, skillText } from "../support/drafts.js";
import { cli, scratch, skill, workspaceOn, writeFiles } from "../support/scratch.js";

/** One library and two reviewers, each of whom calls operations by name. */
function library(options = {}) {
  const root = scratch({ ...invoices, "invoices/references/rates.md": "VAT is 20 %.\n" });
  const workspace = workspaceOn(root, options);
  const [ann, bo] = ["ann", "bo"].map(
    (actor) => (name, input) =>
      perform(
        { ...workspace, actor },
        operations.find((one) => one.name === name),
        input,
      ),
  );
  const show = (id) => ann("proposals/show", { id });
  const propose = async (line, more) => (await openProposal(workspace, draftAdding(root, line, more))).proposal.id;
  const seen = async (id) => ({ id, seen: (await show(id)).state });
  const edit = (files) => {
    writeFiles(join(root, "invoices"), files);
    workspace.catalog.invalidate();
  };
  async function proposeSkill(name, description) {
    const files = filesOf({ "SKILL.md": skill(name, description)[`${name}/SKILL.md`] });
    return (await openProposal(workspace, { skill: name, files, summary: "New.", origin: "model" })).proposal.id;
  }
  /** Passes the real gate, with an evaluator that wants the VAT checked. */
  async function verified() {
    const id = await propose("3. Check the VAT.");
    const evaluator = ({ task, skillDir }) => {
      const success = readFileSync(join(skillDir, "SKILL.md"), "utf8").includes("VAT");
      return { success, output: `${task}: ${success ? "120" : "100"}`, tokens: 10 };
    };
    expect(await ann("propose", { folder: id, evaluator, tasks: ["Book A", "Book B"] })).toMatchObject({
      id,
      verdict: "accept",
      status: "open",
    });
    return id;
  }
  return { root, workspace, ann, bo, show, propose, proposeSkill, verified, seen, edit };
}

const byAnn = /Nothing was done.* by ann at \d{4}-\d\d-\d\d \d\d:\d\d/;

describe("a decision on a state that has moved", () => {
  it.each(["rollback", "proposals/rollback"])("does not undo a second change through %s", async (name) => {
    const { root, workspace, ann, bo, propose, seen } = library();
    await ann("proposals/approve", { id: await propose("First.") });
    const { id } = await ann("proposals/approve", { id: await propose("Second.") });
    const input =
      name === "rollback" ? { skill: "invoices", seen: await skillState(workspace, "invoices") } : await seen(id);
    await ann(name, input);
    await expect(bo(name, input)).rejects.toThrow(byAnn);
    expect(skillText(root)).toMatch(/First\.\n$/);
  });

  const decisions = [
    ["proposals/approve", {}],
    ["proposals/approve", { probation: true }],
    ["proposals/reject", {}],
    ["proposals/edit", { files: [{ path: "SKILL.md", text: `${invoices["invoices/SKILL.md"]}Mine.\n` }] }],
  ];
  it.each(decisions.flatMap((one) => decisions.map((other) => [...one, ...other])))(
    "lets one of %s %j and %s %j through, when both come at once",
    async (first, firstInput, second, secondInput) => {
      const { ann, bo, propose, seen } = library();
      const state = await seen(await propose("More."));
      const results = await Promise.allSettled([
        ann(first, { ...state, ...firstInput }),
        bo(second, { ...state, ...secondInput }),
      ]);
      const winner = results[0].status === "fulfilled" ? "ann" : "bo";
      const refusals = results.flatMap(({ reason }) => reason?.message ?? []);
      expect(refusals).toEqual([expect.stringContaining(`was changed by ${winner} at`)]);
    },
  );

  it("is refused after a pin, an archiving or a restoring", async () => {
    const { workspace, ann, bo } = library();
    const before = { skill: "invoices", seen: await skillState(workspace, "invoices") };
    await ann("pin", before);
    await expect(bo("archive", before)).rejects.toMatchObject({
      kind: "conflict",
      code: "state.moved",
      facts: { actor: "ann" },
      message: expect.stringContaining("was pinned by ann at"),
    });
    await expect(bo("pin", { ...before, pinned: false })).rejects.toThrow(byAnn);

    const pinned = { skill: "invoices", seen: await skillState(workspace, "invoices") };
    await ann("archive", pinned);
    await expect(bo("archive", pinned)).rejects.toThrow(/was archived by ann at/);
    const [{ state }] = (await bo("archive/list", {})).skills;
    await ann("restore", { skill: "invoices", seen: state });
    await expect(bo("restore", { skill: "invoices", seen: state })).rejects.toThrow(/was restored by ann at/);
  });

  it("is refused after an edit to any file of the skill", async () => {
    const { workspace, bo, edit } = library();
    const before = { skill: "invoices", seen: await skillState(workspace, "invoices") };
    edit({ "references/rates.md": "VAT is 21 %.\n" });
    for (const name of ["archive", "pin", "rollback"]) {
      await expect(bo(name, before)).rejects.toThrow(/The files of invoices were edited at/);
    }
  });

  it("is refused on the command line, in the user's language", async () => {
    const { root, workspace, ann, propose } = library();
    const id = await propose("More.");
    const run = (args, env) => cli([...args, "--skills", root, "--home", workspace.home], { env });
    const [typed] = /approve \w+ --seen [\w-]+/.exec((await run(["proposals", id])).stdout);
    await ann("proposals/reject", { id, reason: "太啰嗦" });
    const { code, stderr } = await run([...typed.split(" "), "--force"], { LANG: "zh_CN.UTF-8" });
    expect([code, stderr]).toEqual([1, expect.stringMatching(/没有执行.*被 ann 改动.*由 ann 拒绝：太啰嗦/)]);
  });
});

describe("a decision that names no state", () => {
  it.each([
    ["by a person", {}],
    ["to a stored version", { to: true }],
    ["from probation", { probation: true }],
  ])("takes force for what was rolled back %s", async (_, { to, probation }) => {
    const { root, ann, bo, propose } = library();
    const { id, parent } = await ann("proposals/approve", { id: await propose("More."), probation });
    await ann("rollback", { skill: "invoices", to: to && parent });
    await expect(bo("proposals/approve", { id })).rejects.toThrow("was rolled back: Rolled back by ann.");
    await expect(bo("proposals/approve", { id, probation: true })).rejects.toThrow("is rolled back");
    expect(skillText(root)).not.toContain("More.");
    await bo("proposals/approve", { id, force: true });
    expect(skillText(root)).toContain("More.");
  });

  it("never erases a rejection's reason", async () => {
    const { ann, bo, propose } = library();
    const id = await propose("More.");
    await ann("proposals/reject", { id, reason: "wrong rate" });
    expect(await bo("proposals/reject", { id })).toMatchObject({ reason: "Rejected by ann: wrong rate", actor: "ann" });
    expect((await bo("proposals/reject", { id, reason: "too long" })).reason).toMatch(/ann: wrong rate.*bo: too long/);
  });

  it("rolls back no proposal that a later one rests on", async () => {
    const { ann, propose } = library();
    const { id } = await ann("proposals/approve", { id: await propose("First.") });
    await ann("proposals/approve", { id: await propose("Second.") });
    await expect(ann("proposals/rollback", { id })).rejects.toThrow(/not the latest change/);
  });
});

describe("an edit to the skill", () => {
  it.each(["references/rates.md", "SKILL.md"])("ends a probation at once, and names %s", async (path) => {
    const { root, workspace, ann, show, propose, edit } = library();
    const { id } = await ann("proposals/approve", { id: await propose("3. Check the VAT."), probation: true });
    const served = async () => {
      const profile = (await workspace.catalog.current()).get("invoices");
      return new Set(Array.from({ length: 30 }, (_, session) => serveSkill(workspace, profile, `s${session}`).folder))
        .size;
    };
    expect(await served()).toBe(2);
    edit({ [path]: readFileSync(join(root, "invoices", path), "utf8").replace(/20|Extract/, "21") });
    expect(await served()).toBe(1);
    expect(await show(id)).toMatchObject({
      status: "open",
      reason: `Probation ended because the skill was edited: ${path}.`,
    });
  });

  it("shows under a waiting proposal, whose evidence does not go with it to the new text", async () => {
    const { root, ann, show, verified, seen, edit } = library();
    const id = await verified();
    const before = await seen(id);
    edit({ "references/rates.md": "VAT is 21 %.\n" });
    expect((await ann("proposals", {})).proposals).toMatchObject([{ id, skillEdited: true }]);
    expect((await show(id)).edit).toMatchObject({ paths: ["references/rates.md"], fits: true, keepsEvidence: false });
    await expect(ann("proposals/approve", before)).rejects.toThrow(/files of invoices were edited at/);
    expect((await show(id)).verified).toBe(true);

    await ann("proposals/approve", await seen(id));
    expect(await show(id)).toMatchObject({ registered: true, verified: false, gate: null, outputs: [] });
    expect(skillText(root)).toContain("Check the VAT");
    expect(readFileSync(join(root, "invoices/references/rates.md"), "utf8")).toContain("21");
  });
});

it("says that an approval ends another proposal's probation, and returns that one to review", async () => {
  const { root, ann, bo, show, propose, seen } = library();
  const tried = await propose("3. Check the VAT.");
  const id = await propose("", { files: { "SKILL.md": skillText(root), "references/terms.md": "Net 30.\n" } });
  const before = await seen(id);
  await ann("proposals/approve", { id: tried, probation: true });
  await expect(bo("proposals/approve", before)).rejects.toThrow(byAnn);
  expect((await show(id)).endsProbationOf).toBe(tried);

  await bo("proposals/approve", await seen(id));
  expect(await show(tried)).toMatchObject({ status: "open", skillEdited: false, live: null });
  await ann("proposals/approve", { ...(await seen(tried)), probation: true });
  expect((await show(tried)).status).toBe("probation");
});

describe("what a reviewer is shown", () => {
  it("has every failure behind a proposal, apart from the successes", async () => {
    const { workspace, ann, show } = library();
    const task = (number, failed) => ({
      ...{ task: `Book invoice ${number}`, source: "record", skills: [{ skill: "invoices" }] },
      ...(failed ? { failure: "The total lacks VAT" } : { outcome: "success" }),
      actions: ["read_invoice", ...(failed ? [] : ["check_vat"]), "write_ledger"].map((name) => ({ name })),
    });
    await workspace.record(Array.from({ length: 24 }, (_, number) => task(number, number % 2)));
    const [{ id }] = (await ann("evolve", {})).proposals;
    const { failureCount, failures, examples } = await show(id);
    expect([failureCount, ...failures.map(({ outcome }) => outcome)]).toEqual([12, ...Array(12).fill("failure")]);
    expect(examples).toMatchObject([{ outcome: "success" }]);
  });

  it("keeps the gate's evidence beside probation's", async () => {
    const { workspace, ann, show, verified } = library();
    const { id, gate, candidate } = await ann("proposals/approve", { id: await verified(), probation: true });
    expect(await show(id)).toMatchObject({ gate, live: null });
    await workspace.record([
      { task: "Book C", source: "record", outcome: "failure", skills: [{ skill: "invoices", version: candidate }] },
    ]);
    const shown = await show(id);
    expect(shown).toMatchObject({ verified: true, gate, evidenceKind: "task", live: { rollouts: 1, current: null } });
    expect(shown.reason + shown.live.reason).not.toContain("?");
  });

  it("takes what an earlier release wrote over the gate's evidence as live", async () => {
    const { workspace, show, propose } = library();
    const id = await propose("More.");
    const gate = {
      verdict: "undecided",
      reason: "Live, it succeeded in 50 % against 40 % over 9 runs, which may be noise.",
    };
    await (await workspace.store())
      .updateTable("proposals")
      .set({ gate: JSON.stringify(gate) })
      .execute();
    expect(await show(id)).toMatchObject({ gate: null, live: gate, evidenceKind: "live" });
  });

  it("has both versions' outputs and their cost, until the text is forgotten", async () => {
    const { ann, show, verified } = library();
    const id = await verified();
    const { outputs, tokens, gate } = await show(id);
    expect(outputs).toContainEqual(
      expect.objectContaining({
        current: expect.objectContaining({ score: 0, output: "Book A: 100" }),
        candidate: expect.objectContaining({ score: 1, output: "Book A: 120" }),
      }),
    );
    expect(tokens).toBeGreaterThanOrEqual(10 * gate.rollouts);
    await ann("forget", { matching: "Book A" });
    expect((await show(id)).outputs).toEqual([]);
  });

  it("names the skill that the cap would archive, beforehand", async () => {
    const { root, ann, show, proposeSkill } = library({ settings: { cap: 1 } });
    const tides = await proposeSkill("tides", "Predict high and low tide times for a harbour from its tables.");
    expect((await show(tides)).evicts).toEqual([]);
    const recipes = await show(
      await proposeSkill("recipes", "Scale a baking recipe's flour and sugar to another tin."),
    );
    await ann("proposals/approve", { id: tides });
    await expect(ann("proposals/approve", { id: recipes.id, seen: recipes.state })).rejects.toThrow(
      /would now archive tides/,
    );
    expect((await show(recipes.id)).evicts).toEqual(["tides"]);
    await ann("proposals/approve", { id: recipes.id });

    expect((await ann("archive/list", {})).skills).toMatchObject([{ name: "tides", evicts: ["recipes"] }]);
    expect((await ann("restore", { skill: "tides" })).evicted).toEqual(["recipes"]);
    expect(existsSync(join(root, "recipes"))).toBe(false);
  });
});

describe("a reviewer's edit", () => {
  it("replaces the proposal by one with its quotes and none of its evidence", async () => {
    const { root, ann, show, verified, seen } = library();
    const old = await show(await verified());
    const files = old.files.map(({ path, text }) => ({ path, text: text.replace("Check the VAT", "Add the VAT") }));
    const { id } = await ann("proposals/edit", { ...(await seen(old.id)), files });
    expect(await show(id)).toMatchObject({
      status: "open",
      verified: false,
      gate: null,
      outputs: [],
      quotes: old.quotes,
    });
    expect((await show(old.id)).status).toBe("outdated");
    await ann("proposals/approve", { id });
    expect(skillText(root)).toContain("Add the VAT");
  });

  it("names only its last editor in the summary", async () => {
    const { ann, bo, show, propose } = library();
    let id = await propose("More.");
    for (const reviewer of [ann, bo]) {
      const [{ path, text }] = (await show(id)).files;
      ({ id } = await reviewer("proposals/edit", { id, files: [{ path, text: `${text}And more.\n` }] }));
    }
    expect((await show(id)).summary).toBe("Edited by bo, from: Add a line.");
  });

  it.each([
    ["SKILL.md", (text) => text.replace("name: invoices", "name: bills"), /renames/],
    ["SKILL.md", (text) => `${text}export KEY=ghp_${"a1B2c3".repeat(6)}\n`, /secret/],
    ["SKILL.md", () => " ", /empty/],
    ["../other/SKILL.md", (text) => text, /no text file that this proposal changes/],
  ])("of %s that fails a check stores nothing (%#)", async (path, change, refusal) => {
    const { ann, show, propose } = library();
    const { id, files } = await show(await propose("More."));
    await expect(ann("proposals/edit", { id, files: [{ path, text: change(files[0].text) }] })).rejects.toThrow(
      refusal,
    );
    expect((await ann("proposals", {})).proposals).toMatchObject([{ id, status: "open" }]);
  });

  it("is reached by `forget`, like the draft that it quotes", async () => {
    const { workspace, ann, show, propose } = library();
    const [task] = await workspace.record([
      { task: "Book it", source: "record", failure: "Acme owes 1,200", skills: [{ skill: "invoices" }] },
    ]);
    const { id, files } = await show(await propose("More.", { evidence: [task.id] }));
    const edited = await ann("proposals/edit", { id, files: [{ path: "SKILL.md", text: `${files[0].text}Mine.\n` }] });
    expect(edited.quotes).toMatchObject([{ text: "Acme owes 1,200" }]);
    await ann("forget", { matching: "Acme" });
    expect(JSON.stringify(await ann("proposals", {}))).not.toContain("Acme");
  });

  it("of a project's rule is checked too, and can be approved and rolled back", async () => {
    const { workspace, ann, seen } = library();
    const folder = scratch();
    const rule = await proposeInstruction(workspace, {
      skill: "AGENTS.md",
      folder,
      line: "Use npm.",
      summary: "A rule.",
      origin: "model",
    });
    const edit = (text) => ann("proposals/edit", { id: rule.id, files: [{ path: "AGENTS.md", text }] });
    await expect(edit(`- Log in with ghp_${"a1B2c3".repeat(6)}`)).rejects.toThrow(/secret/);
    const { id } = await edit("- Use pnpm.\n");
    await ann("proposals/approve", await seen(id));
    expect(readFileSync(join(folder, "AGENTS.md"), "utf8")).toContain("\n- Use pnpm.\n");
    await ann("proposals/rollback", await seen(id));
    expect(existsSync(join(folder, "AGENTS.md"))).toBe(false);
  });
});
