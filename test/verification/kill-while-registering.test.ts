import { appendFileSync, existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openProposal } from "../../src/evolve/register/open-proposal.js";
import { getProposal } from "../../src/evolve/register/proposals.js";
import { findChanges } from "../../src/library/change-log.js";
import { finishChanges } from "../../src/library/changes.js";
import { serveSkill } from "../../src/library/serving.js";
import { versionIn } from "../../src/library/versions.js";
import { draftAdding, invoices, skillText } from "../support/drafts.js";
import { cli, projectRoot, scratch, workspaceOn } from "../support/scratch.js";

const NODE_OPTIONS = `--require ${JSON.stringify(join(projectRoot, "test/support/die-at.cjs"))}`;

it("holds the old version or the new, whole, wherever registering is killed", async () => {
  const found = new Set();
  for (let point = 1; ; point++) {
    const root = scratch({ ...invoices, "invoices/scripts/total.py": "print(1)" });
    const workspace = workspaceOn(root);
    const files = { "references/vat.md": "Rates.", "scripts/total.py": "print(2)" };
    const { proposal } = await openProposal(workspace, draftAdding(root, "See references/vat.md.", { files }));
    const env = {
      NODE_OPTIONS,
      DIE_AT: String(point),
      DIE_ON: "repertoire-[0-9a-f]{16}|writing|invoices",
      DIE_IN: "writeFileSync renameSync rmSync",
    };
    const { code } = await cli(["approve", proposal.id, "--skills", root, "--home", workspace.home], { env });

    // A host reads the folder before Repertoire runs again.
    const isNew = skillText(root) !== invoices["invoices/SKILL.md"];
    if (isNew) expect(existsSync(join(root, "invoices/references/vat.md"))).toBe(true);
    const snapshot = await workspace.catalog.current();
    expect(snapshot.keys()).toEqual(["invoices"]);
    serveSkill(workspace, snapshot.get("invoices"));
    const version = versionIn(join(root, "invoices"), workspace.settings);
    expect([proposal.parent, proposal.candidate]).toContain(version);
    found.add(version === proposal.parent ? "old" : "new");

    await finishChanges(workspace);
    const store = await workspace.store();
    expect(versionIn(join(root, "invoices"), workspace.settings)).toBe(proposal.candidate);
    expect((await getProposal(store, proposal.id)).registered).toBe(true);
    expect(await findChanges(store)).toHaveLength(1);
    expect(readdirSync(root)).toEqual(["invoices"]);
    if (code === 0) break;
    expect(code).toBe(null);
  }
  expect([...found]).toEqual(["old", "new"]);
});

it("keeps an edit made between a kill and the recovery", async () => {
  const root = scratch(invoices);
  const workspace = workspaceOn(root);
  const { proposal } = await openProposal(workspace, draftAdding(root, "Check the VAT."));
  const env = { NODE_OPTIONS, DIE_AT: "1", DIE_ON: "SKILL.md$", DIE_IN: "renameSync" };
  await cli(["approve", proposal.id, "--skills", root, "--home", workspace.home], { env });
  expect(readdirSync(join(workspace.home, "writing"))).toHaveLength(1);

  appendFileSync(join(root, "invoices/SKILL.md"), "Mine.\n");
  await finishChanges(workspace);
  expect(skillText(root)).toBe(`${invoices["invoices/SKILL.md"]}Mine.\n`);
  expect((await getProposal(await workspace.store(), proposal.id)).status).toBe("open");
  expect(readdirSync(root)).toEqual(["invoices"]);
});
