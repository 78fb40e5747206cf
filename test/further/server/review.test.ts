import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { openProposal } from "../../../src/evolve/register/open-proposal.js";
import { findChanges } from "../../../src/library/change-log.js";
import { draftAdding, invoices, skillText } from "../../support/drafts.js";
import { call } from "../../support/history.js";
import { deploy, exportSales, inProject, user } from "../../support/learner.js";
import { scratch, skill, workspaceOn, writeFiles } from "../../support/scratch.js";
import { spawnServer } from "../../support/serve.js";
import { act, button, go, inspect, openPage, pageAs, sees, serve } from "./browser.js";
import { seededLibrary } from "./seed.js";

const card = (page, name) => page.locator("section").filter({ has: page.getByRole("heading", { name, exact: true }) });

/** A proposal that has passed the real gate, by a scripted evaluator. */
async function verified() {
  const root = scratch({ ...invoices, "invoices/references/rates.md": "VAT is 20 %.\n" });
  const workspace = workspaceOn(root);
  const folder = scratch(
    Object.fromEntries(draftAdding(root, "3. Check the VAT.").files.map(({ path, content }) => [path, content])),
  );
  const evaluator = ({ task, skillDir }) => {
    const success = readFileSync(join(skillDir, "SKILL.md"), "utf8").includes("VAT");
    const output = `${task}\nTotal: ${success ? "120.00, with VAT" : "100.00"}`;
    return { success, output, failed: success ? [] : ["The total includes VAT"], tokens: 900 };
  };
  const proposal = await call(workspace, "propose", {
    folder,
    evaluator,
    tasks: ["Book Acme's invoice", "把这张发票入账"],
  });
  const server = await serve(workspace);
  const page = await pageAs(server, "ann", "reviewer");
  await go(page, "review");
  return { root, workspace, server, page, proposal };
}

it("approves, rolls back, tries on probation and rejects, in the reviewer's name", async () => {
  const { workspace, skills, proposals } = await seededLibrary();
  const server = await serve(workspace);
  const page = await pageAs(server, "reviewer-1", "reviewer");
  const before = skillText(skills, "release-notes");

  await go(page, "review");
  await sees(page, "The notes announce a feature that was reverted");
  await page.getByRole("img", { name: /^Evidence of/ }).waitFor();
  await act(page, "Approve");
  expect(skillText(skills, "release-notes")).toContain("2. **Drop what was reverted.**");
  await act(page, "Roll back");
  expect(skillText(skills, "release-notes")).toBe(before);
  const changes = await findChanges(await workspace.store(), { skill: "release-notes" });
  expect(changes.map(({ kind, actor }) => `${kind} ${actor}`)).toEqual(["rollback reviewer-1", "register reviewer-1"]);

  await page.getByRole("link", { name: /time zone/ }).click();
  await sees(page, "More runs needed");
  await act(page, "Put on probation");
  await sees(page, "of live runs");

  await page.getByRole("link", { name: /逐条核对/ }).click();
  await sees(page, "It has not been through the gate");
  await button(page, "Reject").click();
  await page.getByLabel("Why").fill("重复");
  await inspect(page, "dialog");
  await page.keyboard.press("Enter");
  await sees(page, "Rejected by reviewer-1: 重复");
  const statusOf = async ({ id }) => (await server.call("/api/proposals/show", { id })).json.status;
  expect([await statusOf(proposals.undecided), await statusOf(proposals.unverified)]).toEqual([
    "probation",
    "rejected",
  ]);
});

it("shows the gate's evidence and live evidence apart, until an edit ends the probation", async () => {
  const { root, workspace, server, page, proposal } = await verified();
  await act(page, "Put on probation");
  await card(page, "Evidence from live runs").getByText("Waiting for live runs").waitFor();
  await workspace.record([
    {
      task: "Book it",
      source: "record",
      outcome: "failure",
      skills: [{ skill: "invoices", version: proposal.candidate }],
    },
  ]);
  await card(page, "Evidence from live runs")
    .getByText(/Only one version has served/)
    .waitFor();
  await card(page, "Evidence from replayed tasks").getByText("100%").waitFor();
  expect(await page.locator("main").innerText()).not.toMatch(/against [?–]/);

  writeFiles(root, { "invoices/references/rates.md": "VAT is 21 %.\n" });
  await sees(page, "Probation ended because the skill was edited: references/rates.md.");
  await card(page, "Evidence from replayed tasks").getByText("from before the skill was edited").waitFor();
  await button(page, "Approve on the edited skill").waitFor();
  expect(await button(page, "Approve").count()).toBe(0);
  await inspect(page, "review-edited");
  const phone = await openPage(server, { locale: "zh-CN", viewport: { width: 390, height: 1900 } });
  await go(phone, "review");
  await sees(phone, "试用因此结束");
  await inspect(phone, "review-edited-zh-narrow");

  appendFileSync(join(root, "invoices/SKILL.md"), "3. Check the VAT.\n");
  await sees(page, "no longer fits the new text");
  expect(await page.getByRole("button", { name: /Approve|probation|Edit/ }).count()).toBe(0);
});

it("leads from a skill to its proposals, and warns that approving one ends another's probation", async () => {
  const { root, workspace, page } = await verified();
  await act(page, "Put on probation");
  await openProposal(workspace, draftAdding(root, "3. File the invoice.", { summary: "File it." }));
  await go(page, "library?skill=invoices");
  await card(page, "Proposals").getByText("On probation", { exact: true }).waitFor();
  await card(page, "Proposals").getByRole("link", { name: "File it." }).click();
  await button(page, "Approve").click();
  await page.getByRole("dialog").getByText("Approving this one ends that.").waitFor();
  expect(await button(page, "Put on probation").count()).toBe(0);
});

it("shows outputs side by side, and takes an edit without their evidence", async () => {
  const { root, page } = await verified();
  const [current, candidate] = await Promise.all(
    [/Total: 100\.00/, /Total: 120\.00/].map((text) =>
      card(page, "Side by side").getByText(text).first().boundingBox(),
    ),
  );
  expect([candidate.y, candidate.x > current.x]).toEqual([current.y, true]);
  await sees(page, /whole tasks, replayed\. Verifying it has cost [\d,]+ tokens/);
  await card(page, "Side by side").scrollIntoViewIfNeeded();
  await inspect(page, "review-outputs");

  await button(page, "Edit").click();
  const [editor, save] = [page.getByLabel("SKILL.md"), button(page.getByRole("dialog"), "Edit")];
  const text = await editor.inputValue();
  await editor.fill(text.replace("name: invoices", "name: bills"));
  await save.click();
  await sees(page, 'It renames the skill to "bills"');
  expect(await editor.inputValue()).toContain("name: bills");
  await inspect(page, "review-editor");
  await editor.fill(text.replace("Check the VAT", "Add the VAT"));
  await save.click();
  await sees(page, "It has not been through the gate");
  expect(await page.getByRole("heading", { name: /Side by side|Evidence from/ }).count()).toBe(0);
  await act(page, "Approve");
  expect(skillText(root)).toContain("3. Add the VAT.");
});

it("shows each kind that `learn` proposes with its quotes, in Chinese too", async () => {
  const description = "Extract totals and due dates from supplier invoices into a ledger.";
  const me = user({
    ...deploy,
    ...inProject({ ...skill("invoices", description), ...skill("bills", description, { body: "Check the VAT." }) }),
  });
  exportSales(me);
  for (const name of ["zod", "yaml", "ky"]) {
    me.talk([[`Add ${name}`, `npm install ${name}`], ["不对，以后都用 pnpm，不要用 npm"]]);
    const correction = ["No, always run dbctl migrate before you upgrade the chart", "dbctl migrate"];
    me.talk([["Deploy the shop", "helm upgrade shop"], correction], { using: "deploy" });
  }
  const { proposals } = await me.learn();
  const home = join(me.home, ".repertoire");
  const server = await spawnServer(["--home", home], { HOME: me.project });
  onTestFinished(() => server.stop());
  const page = await openPage(server, { locale: "zh-CN" });

  const kinds = { "new-skill": "新技能", patch: "补丁", merge: "合并", instructions: "项目规则" };
  for (const [kind, name] of Object.entries(kinds)) {
    const { id, quotes } = proposals.find((proposal) => proposal.kind === kind);
    await go(page, `review?id=${id}`);
    await page.locator(".headline").getByText(name, { exact: true }).waitFor();
    await card(page, "记录中的原话").getByText(quotes[0].text).first().waitFor();
    await sees(page, "证据：无。");
    expect(await page.locator(".headline h2").innerText()).toMatch(/\p{Script=Han}/u);
    await inspect(page, `review-${kind}-zh`);
  }
  await act(page, "批准");
  expect(me.read("CLAUDE.md")).toContain("pnpm");
  await act(page, "回滚");
  expect(existsSync(join(me.project, "CLAUDE.md"))).toBe(false);
});

it("says before restoring at the cap which skill will go", async () => {
  const root = scratch({ ...invoices, ...skill("tides", "Predict tide times for a harbour.") });
  const workspace = workspaceOn(root, { home: scratch({ "settings.json": JSON.stringify({ cap: 2, capAll: true }) }) });
  await call(workspace, "archive", { skill: "tides" });
  const folder = join(scratch(skill("recipes", "Scale a baking recipe's flour and sugar to another tin.")), "recipes");
  await call(workspace, "proposals/approve", { id: (await call(workspace, "propose", { folder })).id });
  const page = await openPage(await serve(workspace));
  await go(page, "review?tab=cleanup");
  await button(page, "Restore").click();
  await page.getByRole("dialog").getByText("The library is at its cap, so this archives recipes.").waitFor();
  await button(page.getByRole("dialog"), "Restore").click();
  await sees(page, "The weakest skill when tides passed the cap of 2.");
});
