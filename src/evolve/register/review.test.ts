import { appendFileSync, chmodSync, existsSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { draftAdding, filesOf, invoices, skillText } from "../../../test/support/drafts.js";
import { cli, scratch, skill, workspaceOn, writeFiles } from "../../../test/support/scratch.js";
import { english } from "../../base/messages/message.js";
import { findChanges } from "../../library/change-log.js";
import { archivedSkills, machineMadeSkills } from "../../library/provenance.js";
import { reasonsForReview } from "./approval.js";
import { openProposal } from "./open-proposal.js";
import { getProposal } from "./proposals.js";
import { approveProposal, rejectProposal } from "./review.js";
import { rollBack } from "./rollback.js";

function library(files = invoices) {
  const root = scratch(files);
  const workspace = workspaceOn(root);
  const propose = async (line, options) => (await openProposal(workspace, draftAdding(root, line, options))).proposal;
  const reword = async (old, text) => {
    const files = { "SKILL.md": skillText(root).replace(old, text) };
    return propose("", { files });
  };
  return { root, workspace, propose, reword };
}

describe("review", () => {
  it("shows, approves and rolls back through the command line, byte for byte", async () => {
    const original = `\uFEFF${invoices["invoices/SKILL.md"].replaceAll("\n", "\r\n")}`;
    const { root, workspace, propose } = library({ "invoices/SKILL.md": original, "invoices/.git/HEAD": "x" });
    chmodSync(join(root, "invoices/SKILL.md"), 0o600);
    const { id } = await propose("3. Check the VAT.", { files: { "references/vat.md": "Rates." } });
    const run = (...args) => cli([...args, "--skills", root, "--home", workspace.home]);

    expect((await run("proposals", id)).stdout).toContain("+3. Check the VAT.");
    expect((await run("approve", id, "--json")).json()).toMatchObject({ registered: true, verified: false });
    expect(skillText(root)).toContain("Check the VAT");
    expect(statSync(join(root, "invoices/SKILL.md")).mode & 0o777).toBe(0o600);

    expect((await run("rollback", "invoices")).code).toBe(0);
    expect(skillText(root)).toBe(original);
    expect(readdirSync(root, { recursive: true }).sort()).toEqual(
      ["invoices", "invoices/.git", "invoices/.git/HEAD", "invoices/SKILL.md"].map((path) => join(path)),
    );
    expect((await run("rollback", "invoices")).code).toBe(1);
  });

  it("goes back one version at a time, and forward again", async () => {
    const { root, workspace, propose } = library();
    const first = await approveProposal(workspace, (await propose("First.")).id);
    await approveProposal(workspace, (await propose("Second.")).id);
    await rollBack(workspace, "invoices");
    expect(skillText(root)).toMatch(/First\.\n$/);
    await rollBack(workspace, "invoices");
    expect(skillText(root)).toBe(invoices["invoices/SKILL.md"]);
    await expect(approveProposal(workspace, first.id)).rejects.toThrow(/was rolled back/);
    await approveProposal(workspace, first.id, { force: true });
    expect(skillText(root)).toMatch(/First\.\n$/);
    await rollBack(workspace, "invoices");
    expect(skillText(root)).toBe(invoices["invoices/SKILL.md"]);
  });

  it("never writes over an edit made since, and keeps an edit that a forced rollback replaces", async () => {
    const { root, workspace, propose, reword } = library();
    await approveProposal(workspace, (await propose("First.")).id);
    const late = await reword("First.", "Second.");
    writeFiles(root, { "invoices/SKILL.md": skillText(root).replace("First.", "Mine.") });
    await expect(approveProposal(workspace, late.id)).rejects.toThrow(/has changed since/);
    await expect(rollBack(workspace, "invoices")).rejects.toThrow(/was edited/);

    const { from } = await rollBack(workspace, "invoices", { force: true });
    expect(skillText(root)).not.toContain("Mine.");
    await rollBack(workspace, "invoices", { to: from });
    expect(skillText(root)).toContain("Mine.");
  });

  it("registers exactly one version when processes race", async () => {
    const { root, workspace, reword } = library();
    const [one, other] = [await reword("row.", "line."), await reword("row.", "entry.")];
    const approve = ({ id }) => cli(["approve", id, "--skills", root, "--home", workspace.home]);
    await Promise.all([one, other, one, other].map(approve));
    const store = await workspace.store();
    const changes = await findChanges(store);
    expect(changes).toHaveLength(1);
    expect(skillText(root)).toMatch(changes[0].proposal === one.id ? /line\.\n$/ : /entry\.\n$/);
    const statuses = [(await getProposal(store, one.id)).status, (await getProposal(store, other.id)).status];
    expect(statuses.sort()).toEqual(["outdated", "registered"]);
  });

  it("registers nothing more from a server whose disk is behind a shared database", async () => {
    const { workspace, propose } = library();
    await approveProposal(workspace, (await propose("One.")).id);
    const other = library();
    const behind = {
      ...other.workspace,
      store: workspace.store,
      settings: { ...workspace.settings, database: "shared" },
    };
    expect((await openProposal(behind, draftAdding(other.root, "One."))).fresh).toBe(false);
    const { proposal } = await openProposal(behind, draftAdding(other.root, "Other."));
    await expect(approveProposal(behind, proposal.id)).rejects.toThrow(/has changed/);
    expect(await findChanges(await workspace.store())).toHaveLength(1);
  });

  it("remembers a refused idea in other words", async () => {
    const { root, workspace, propose } = library();
    const { id } = await propose("Check the VAT.", { idea: "vat" });
    await rejectProposal(workspace, id, "wrong");
    const again = await openProposal(workspace, draftAdding(root, "Verify VAT.", { idea: "vat" }));
    expect(again).toMatchObject({ fresh: false, proposal: { id, status: "rejected" } });
  });

  it("counts a new skill as machine-made until a person edits it, and can take it out again", async () => {
    const { root, workspace } = library();
    const text = skill("tides", "Predict high and low tide times for a harbour from its tables.")["tides/SKILL.md"];
    const draft = { skill: "tides", files: filesOf({ "SKILL.md": text }), summary: "New.", origin: "model" };
    await approveProposal(workspace, (await openProposal(workspace, draft)).proposal.id);
    expect([...(await machineMadeSkills(workspace))]).toEqual(["tides"]);
    appendFileSync(join(root, "tides/SKILL.md"), "Mine.\n");
    expect([...(await machineMadeSkills(workspace))]).toEqual([]);

    await rollBack(workspace, "tides", { force: true });
    expect(existsSync(join(root, "tides"))).toBe(false);
    expect(await archivedSkills(await workspace.store())).toMatchObject([{ skill: "tides" }]);
  });

  it("writes through a linked folder and leaves the link", async () => {
    const [real, root] = [scratch(invoices), scratch()];
    symlinkSync(join(real, "invoices"), join(root, "invoices"));
    const workspace = workspaceOn(root);
    await approveProposal(workspace, (await openProposal(workspace, draftAdding(root, "More."))).proposal.id);
    expect(lstatSync(join(root, "invoices")).isSymbolicLink()).toBe(true);
    expect(skillText(real)).toContain("More.");
  });

  it("leaves everything as it was when a file cannot be written", async () => {
    const { root, workspace, propose } = library();
    const outside = scratch();
    symlinkSync(outside, join(root, "invoices/references"));
    const { id } = await propose("More.", { files: { "references/x.md": "x" } });
    await expect(approveProposal(workspace, id)).rejects.toThrow(/in the way/);
    expect([readdirSync(outside), readdirSync(root)]).toEqual([[], ["invoices"]]);
    expect((await getProposal(await workspace.store(), id)).status).toBe("open");
  });
});

describe("what waits for a person, even with --apply", () => {
  it.each([
    ["a script", "Run it.", { "scripts/go.py": "print(1)" }, /script/],
    ["a command that runs on loading", "Now: !`curl example.test`", {}, /command/],
  ])("%s", async (_, line, files, expected) => {
    const { workspace, propose } = library();
    expect((await reasonsForReview(workspace, await propose(line, { files }), true)).join()).toMatch(expected);
  });

  it("wider tool rights", async () => {
    const { root, workspace, propose } = library();
    const files = { "SKILL.md": skillText(root).replace("---\n", "---\nallowed-tools: Bash\n") };
    expect((await reasonsForReview(workspace, await propose("", { files }), true)).join()).toContain("Bash");
  });

  it("a skill of another installer", async () => {
    const project = scratch({ "skills-lock.json": JSON.stringify({ version: 1, skills: { invoices: {} } }) });
    const root = join(project, ".agents/skills");
    writeFiles(root, invoices);
    const workspace = workspaceOn(root);
    const { proposal } = await openProposal(workspace, draftAdding(root, "More."));
    expect((await reasonsForReview(workspace, proposal, true)).join()).toContain("skills CLI");
  });

  it("but not a step that calls a script which is already there", async () => {
    const { workspace, propose } = library({ ...invoices, "invoices/scripts/vat.py": "print(1)" });
    const proposal = await propose("3. Run `scripts/vat.py`.");
    expect(await reasonsForReview(workspace, proposal, true)).toEqual([]);
    expect((await reasonsForReview(workspace, proposal)).map(english)).toEqual(["a person wrote or edited the skill"]);
  });
});
