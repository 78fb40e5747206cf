import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { evolve } from "../../src/evolve/evolve.js";
import { findProposals } from "../../src/evolve/register/proposals.js";
import { rejectProposal } from "../../src/evolve/register/review.js";
import { takeProposalNotice } from "../../src/records/announcements.js";
import { writeJournal } from "../../src/records/journal.js";
import { prepareTask } from "../../src/records/prepare.js";
import { hostSession } from "../support/hooks.js";
import { cli, scratch, skill, workspaceOn } from "../support/scratch.js";
import { claudeSession, jsonLines } from "../support/transcripts.js";

const body = "## Workflow\n\n1. Bump the version.\n2. Publish the package.\n";
const library = () =>
  scratch({ ...skill("release", "Ship a new version of the package.", { body }), ...skill("pdf", "Merge PDF files.") });

let clock = Date.now();

/** What a hook leaves of one conversation. */
function hookSession(workspace, session, prompts, skills = ["release"]) {
  const tasks = prompts.map((task, turn) =>
    prepareTask({
      task,
      at: clock++,
      source: "cursor",
      session,
      skills: turn === 0 ? skills.map((name) => ({ skill: name })) : [],
    }),
  );
  writeJournal(workspace.home, { tasks });
  return workspace.store().then(findProposals);
}

it("turns a correction in two transcripts into a proposal that one command approves", async () => {
  const session = (id, correction) => {
    const { user, skill, reply } = claudeSession(id);
    return jsonLines(user("ship it"), skill("release"), reply(), user(correction), reply());
  };
  const transcripts = scratch({
    "a.jsonl": session("a", "You forgot to run the linter before publishing."),
    "b.jsonl": session("b", "No! Always run the linter before you publish"),
  });
  const [skills, home] = [library(), scratch()];
  const run = (...args) => cli([...args, "--json", "--skills", skills, "--home", home]);
  const text = () => readFileSync(join(skills, "release", "SKILL.md"), "utf8");

  const [{ id }] = (await run("import", transcripts)).json().proposals;
  expect(text()).not.toContain("linter");
  expect(takeProposalNotice(home).en).toMatch(new RegExp(`^[^\n]*unverified[^\n]*repertoire approve ${id}[^\n]*$`));
  expect(takeProposalNotice(home)).toBeUndefined();
  await run("approve", id);
  expect(text()).toContain("1. Bump the version.\n2. Run the linter before publishing.\n3. Publish the package.");
});

it("learns from hook records, in Chinese, for a skill loaded in an earlier turn", async () => {
  const workspace = workspaceOn(library());
  expect(await hookSession(workspace, "a", ["发版", "继续", "不对，要先更新变更日志"])).toEqual([]);
  const proposals = await hookSession(workspace, "b", ["发版", "你又忘了更新变更日志"]);
  expect(proposals).toMatchObject([{ key: "release", status: "open", verified: false, rootCause: "missing-step" }]);
  expect(proposals[0].evidence).toHaveLength(2);
});

it("is announced at the host's next start, and goes on probation with one command", async () => {
  const host = hostSession("claude");
  for (const prompt of ["use pdf-merge", "No, keep the bookmarks", "You forgot to keep the bookmarks again"]) {
    await host.prompt(prompt);
  }
  await host.send("Stop");
  const [{ id }] = await findProposals(await host.store());
  expect((await host.send("SessionStart", { source: "startup" })).systemMessage).toContain(`approve ${id}`);
  await host.run(["approve", id, "--probation"]);
  expect(await findProposals(await host.store())).toMatchObject([{ key: "pdf-merge", status: "probation" }]);
});

it("proposes once, for the skill concerned, and not again after a refusal", async () => {
  const workspace = workspaceOn(library());
  const correct = (session) =>
    hookSession(workspace, session, ["go", "No, bump the minor version"], ["pdf", "release"]);
  await correct("a");
  const [{ id }] = await correct("b");
  await rejectProposal(workspace, id);
  expect(await correct("c")).toMatchObject([{ id, key: "release", status: "rejected" }]);
});

it("is drafted again by evolve once the skill was edited", async () => {
  const skills = library();
  const workspace = workspaceOn(skills);
  await hookSession(workspace, "a", ["go", "You forgot to sign the tag"]);
  const [first] = await hookSession(workspace, "b", ["go", "You forgot to sign the tag again"]);
  appendFileSync(join(skills, "release", "SKILL.md"), "\nAsk if in doubt.\n");
  workspace.catalog.invalidate();
  const { proposals } = await evolve(workspace);
  expect(proposals).toMatchObject([{ origin: "correction", status: "open", summary: first.summary }]);
  expect(proposals[0].parent).not.toBe(first.parent);
});

it.each([
  ["different corrections", "No, sign the tag", "No, write the notes in French", ["release"]],
  ["an outage", "No, the server is down", "No, the server is down", ["release"]],
  ["a secret", "No, use password=hunter2hunter2", "No, use password=hunter2hunter2", ["release"]],
  ["a skill that was only attributed", "No, sign the tag", "No, sign the tag", []],
])("proposes nothing for %s", async (_case, first, second, skills) => {
  const workspace = workspaceOn(library());
  await hookSession(workspace, "a", ["ship a new version of the package", first], skills);
  expect(await hookSession(workspace, "b", ["ship a new version of the package", second], skills)).toEqual([]);
});
