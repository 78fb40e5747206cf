import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { control } from "../../../test/support/feedback-agent.js";
import { neverSure } from "../../../test/support/hooks.js";
import { scratch, skill, workspaceOn, writeFiles } from "../../../test/support/scratch.js";
import { talkOn, talkSkills, toolNames } from "../../../test/support/talk.js";
import { readLog } from "../../doctor/log.js";
import { findTasks } from "../../records/tasks.js";
import { advanceRun, listRuns } from "../runs.js";

const INVOICES = "Please reconcile invoices for May.";
const advance = (step, note = `note ${step}`) => control("advance", { step, note });
const count = (text, part) => text.split(part).length - 1;

async function begin(settings = {}, files = {}, options = {}) {
  const skills = scratch({ ...talkSkills, ...files });
  const workspace = workspaceOn(skills, { settings });
  const tasks = async () => findTasks(await workspace.store());
  return { skills, workspace, tasks, ...(await talkOn(workspace, options)) };
}

describe("skills in a conversation", () => {
  it("sends a body once, a reference at its step, and leaves a memory", async () => {
    const { say, call, messages, tasks } = await begin();
    const first = await say(INVOICES);
    expect(first.text).not.toContain("to the cent");
    const second = await call("tool_1", advance(1));
    expect(second.text).toContain("to the cent");
    expect(second.sent.slice(0, 2)).toEqual(first.sent);
    expect(count((await say("go on")).text, "# Skill: invoices")).toBe(1);
    await call(advance(2), control("finish", { success: true, note: "two are unpaid" }));

    const later = await say("Now translate the contract.");
    expect(later.text).toMatch(/invoices succeeded: two are unpaid.*# Skill: translate/s);
    expect(later.text).not.toMatch(/# Skill: invoices|to the cent|is recorded/);
    expect(later.text).toContain("tool_1 ran");
    expect(later.system).toBe(first.system);
    expect(JSON.stringify(messages)).not.toContain("# Skill");
    expect(await tasks()).toMatchObject([{ task: INVOICES, outcome: "success", completion: 1 }]);
  });

  it.each(["Thanks!", "好的，谢谢"])("does not start a finished skill over for %s", async (thanks) => {
    const { say, call } = await begin();
    await say(INVOICES);
    await call(advance(1));
    expect((await say("ok")).tools).toEqual(["tool_2"]);
    await call(advance(2), control("finish", { success: true }));
    const { text } = await say(thanks);
    expect(text).toContain("invoices succeeded");
    expect(text).not.toMatch(/# Skill|step 1/);
  });

  it("starts over when asked to try again, and remembers the first run", async () => {
    const { say, call } = await begin();
    await say(INVOICES);
    await call(advance(1), advance(2), control("finish", { success: true }));
    expect((await say("try again")).text).toContain("step 1 of 3");
    expect((await say("Now translate the contract.")).text).toContain("invoices succeeded");
  });

  it("gives no credit to a skill that was only sent, and sends it again only if it changed", async () => {
    const { say, skills, workspace, tasks } = await begin();
    await say("translate the contract");
    writeFiles(
      skills,
      skill("translate", "Translate a contract.", { triggers: "translate the contract", body: "Use vous." }),
    );
    workspace.catalog.invalidate();
    const { text } = await say("translate the contract again");
    expect([count(text, "Keep names."), count(text, "Use vous.")]).toEqual([0, 1]);
    expect([await tasks(), await listRuns(workspace)]).toEqual([[], []]);
  });

  it("loads a second skill on the way, and returns to the first", async () => {
    const { say, call } = await begin();
    await say(INVOICES);
    await call(advance(1));
    expect((await call(control("load", { name: "I must translate the contract" }))).text).toContain("Keep names.");
    const back = await call(control("finish", { success: true }));
    expect([back.results[0], back.tools]).toEqual([expect.stringContaining("step 2 of 3 of invoices"), ["tool_2"]]);
    const refused = await call(control("load", { name: "deploy" }));
    expect(refused.text).toContain("only when the user names it");
    expect(refused.text).not.toContain("Push the button.");
  });

  it("pauses an unfinished run, and takes it up at its own version", async () => {
    const { say, call, skills, workspace } = await begin({ idleRequests: 1 });
    await say(INVOICES);
    await call(advance(1, "41 invoices"));
    expect((await say("the second one")).tools).toEqual(["tool_2"]);
    const away = await say("tell me a joke");
    expect(away.text).toContain("invoices paused at step 2 of 3");
    expect(away.text).not.toContain("# Skill");
    writeFiles(skills, skill("invoices", "Reconcile invoices.", { body: "All new." }));
    workspace.catalog.invalidate();
    expect((await call(control("load", { name: "invoices" }))).text).toMatch(
      /Fetch them with.*41 invoices.*Next, step 2/s,
    );
  });

  it("brings back the skill in use, with its progress, after a compaction", async () => {
    const { say, call, messages, look } = await begin();
    await say("translate the contract");
    await call(control("finish", { success: true }));
    await say(INVOICES);
    await call(advance(1, "41 invoices"), control("rule_out", { note: "matching by date" }));
    messages.splice(0, messages.length, { role: "user", content: "Here is a summary of the talk so far." });
    const { text, tools } = await look();
    expect(text).toMatch(/# Skill: invoices.*41 invoices.*matching by date.*Next, step 2/s);
    expect([count(text, "# Skill"), count(text, "Next, step 2"), tools]).toEqual([1, 1, ["tool_2"]]);
  });

  it("routes the same request again for an agent that keeps no history", async () => {
    const { say, call, messages } = await begin();
    await say("translate the contract");
    await call(control("finish", { success: true }));
    messages.length = 0;
    expect((await say("translate the contract")).text).toContain("Keep names.");
  });

  it("runs a skill that is over the budget one step at a time", async () => {
    const body = `${"Background. ".repeat(900)}\n\n## Steps\n1. Peel. Use a knife.\n2. Boil. Add salt.`;
    const { say, call } = await begin(
      { budget: 600 },
      skill("potatoes", "Cook potatoes.", { triggers: "cook potatoes", body }),
    );
    const { text } = await say("cook potatoes");
    expect(text).toContain("Use a knife.");
    expect(text).not.toMatch(/Background|Add salt/);
    expect((await call(advance(1))).text).toContain("Add salt.");
  });

  it("answers calls from memory once the skill is loaded", async () => {
    const { say, call, skills, conversation, workspace } = await begin();
    await say(INVOICES);
    rmSync(join(skills, "invoices"), { recursive: true });
    const [route, current] = [vi.spyOn(workspace.router, "route"), vi.spyOn(workspace.catalog, "current")];
    const { text } = await call(control("read", { name: "references/rules.md" }), advance(1));
    expect([count(text, "to the cent"), conversation.runs[0].current_progress.step]).toEqual([1, 2]);
    await call("tool_2", advance(2), control("finish", { success: true }));
    expect([route.mock.calls, current.mock.calls, conversation.runs[0].status]).toEqual([[], [], "succeeded"]);
  });

  it("lets the host's verdict replace the model's", async () => {
    const { say, call, conversation, tasks } = await begin();
    await say("translate the contract");
    await call(control("finish", { success: true }));
    await conversation.finish({ failure: "It is in German." });
    expect(await tasks()).toMatchObject([
      { outcome: "failure", failure: "It is in German.", skills: [{ skill: "translate" }] },
    ]);
  });
});

describe("offers in a conversation", () => {
  it("gives an unsure skill one line, and learns what the model does with it", async () => {
    const { say, call, conversation, workspace, tasks } = await begin(neverSure);
    const offer = await say("translate the contract");
    expect(offer.text).toContain("- translate: Translate a contract into French");
    expect([offer.text.includes("Keep names."), conversation.skills]).toEqual([false, []]);
    expect(count((await say("go on")).text, "translate")).toBe(count(offer.text, "translate"));
    expect((await say("translate the contract now")).text).toContain("may suit this request: translate.");
    expect((await call(control("load", { name: "translate" }))).text).toContain("Keep names.");
    await conversation.finish({ failure: "It is in German." });

    expect((await tasks()).reverse()).toMatchObject([
      { task: "translate the contract", skills: [], choices: { translate: "passed" }, outcome: "unknown" },
      { skills: [{ skill: "translate" }], choices: { translate: "taken" }, outcome: "failure" },
    ]);
    const { requests } = await readLog(workspace, { limit: 2 });
    expect(requests).toMatchObject([{ loaded: ["translate"] }, { offered: ["translate"], taken: ["translate"] }]);
  });

  it("keeps standing offers in the instructions", async () => {
    const debugging = skill("debugging", "Use when debugging any bug, error, crash or failing test.");
    const { say } = await begin({}, debugging);
    const { system } = await say("hello");
    expect(system).toMatch(/often needs:.*- debugging: When debugging/s);
    expect((await say(INVOICES)).system).toBe(system);
  });

  it("sends no runner-up whole in place of a skill that is too long", async () => {
    const { say } = await begin({}, skill("deck", "Builds slides.", { body: "Keep it plain.\n\n".repeat(5_000) }));
    const { text } = await say("use the deck skill and the translate skill");
    expect(text).toMatch(/deck \(not included.*translate \(not included/s);
    expect(text).not.toContain("Keep names.");
  });

  it("only offers a skill that was written for a host to load, though the user named it", async () => {
    const fields = { "disable-model-invocation": true, body: "Fix $ARGUMENTS." };
    const { say, call } = await begin({}, skill("fix-ticket", "Fixes a ticket.", fields));
    expect((await say("/fix-ticket 4412")).text).not.toContain("$ARGUMENTS");
    expect((await call(control("load", { name: "fix-ticket" }))).text).toMatch(/Fix \$ARGUMENTS.*unfilled/s);
  });
});

describe("saving a conversation", () => {
  it("sends the same bytes after it is restored", async () => {
    const { say, call, conversation, messages, workspace, skills } = await begin();
    await say(`${INVOICES} My password is hunter2!x`);
    const before = await call("tool_1", advance(1));
    const state = JSON.stringify(conversation.save());
    expect(state).not.toContain("hunter2");
    const other = await talkOn(workspaceOn(skills, { home: workspace.home }), { state: JSON.parse(state), messages });
    expect(await other.look()).toMatchObject({ sent: before.sent, tools: before.tools });
  });

  it("tells the model of progress that the saved state lacks, or recovers it from the session alone", async () => {
    const { say, call, conversation, messages, workspace } = await begin();
    await say(INVOICES);
    await call(advance(1));
    await advanceRun(workspace, conversation.runs[0].id, { note: "done elsewhere" });
    const restored = await talkOn(workspace, { state: conversation.save(), messages });
    expect((await restored.look()).text).toMatch(/done elsewhere.*Next, step 3/s);
    const recovered = await talkOn(workspace, { session: conversation.session });
    expect((await recovered.say("continue")).text).toMatch(/# Skill: invoices.*done elsewhere.*Next, step 3/s);
  });
});

describe("tools in a conversation", () => {
  it("opens a tool when the step before is recorded, or when the model gives a reason", async () => {
    const { say, call, ran, tasks } = await begin();
    expect((await say(INVOICES)).tools).toEqual(["tool_1"]);
    expect((await call("tool_2")).results[0]).toMatch(/opens at step 2.*advance.*open_tool/);
    expect((await call(control("open_tool", { name: "tool_9", note: "rates" }), "tool_9")).tools).toEqual([
      "tool_1",
      "tool_9",
    ]);
    expect((await call(advance(1), "tool_2")).tools).toEqual(["tool_2"]);
    expect(ran).toEqual(["tool_9", "tool_2"]);
    expect((await call(control("back"))).tools).toEqual(["tool_1"]);
    expect((await call(control("finish", { success: true }))).results[0]).toContain("Steps are left");
    await call(control("finish", { success: false, note: "no rates" }));
    expect((await tasks())[0].actions).toContainEqual({
      name: "open_tool",
      input: "tool_9 at step 1",
      result: "rates",
    });
  });

  it("runs a skill with 15 tools to its end, showing at most 8", async () => {
    const { say, call, ran, conversation } = await begin();
    let { tools } = await say("migrate the warehouse");
    for (const name of toolNames) {
      if (name === "tool_11") ({ tools } = await call(advance(1)));
      if (!tools.includes(name)) ({ tools } = await call(control("open_tool", { name, note: "the step names it" })));
      expect(tools.length).toBeLessThanOrEqual(8);
      await call(name);
    }
    await call(control("finish", { success: true }));
    expect([ran, conversation.runs[0].status]).toEqual([toolNames, "succeeded"]);
  });

  it("shows the tools that match a request for which no skill loads", async () => {
    const { tools } = await (await begin()).say("What is the weather in Oslo?");
    expect(tools).toHaveLength(8);
    expect(tools).toContain("tool_14");
  });

  it("opens a request's tool late in a conversation too, and keeps it for a follow-up", async () => {
    const { say, call } = await begin({ toolSwapTokens: 0 });
    expect((await say("hello")).tools).not.toContain("tool_14");
    expect((await say("What is the weather in Oslo?")).tools).toContain("tool_14");
    await call("tool_14");
    expect((await say("Do one thing in Bergen")).tools).toContain("tool_14");
  });

  it("keeps the list still in a long conversation, and refuses closed tools all the same", async () => {
    const { say, call, ran } = await begin({ toolSwapTokens: 0 });
    const { tools } = await say(INVOICES);
    expect((await call("tool_2")).results[0]).toContain("not open");
    expect([(await call(advance(1), "tool_2")).tools, ran]).toEqual([tools, ["tool_2"]]);
  });

  it("cuts floods and repeats, and records no step whose work failed", async () => {
    const { say, call, ran } = await begin({ maxCallsPerReply: 4 });
    await say(INVOICES);
    const flood = await call(...[1, 1, 2, 3, 4, 5].map((page) => ({ name: "tool_1", input: { page } })));
    expect(flood.results.map((text) => text.startsWith("Not run"))).toEqual([false, true, false, false, true, true]);
    for (let time = 0; time < 3; time++) await call("tool_1");
    expect((await call("tool_1")).results[0]).toContain("same result 3 times");
    expect(ran).toHaveLength(6);
    const { results, tools } = await call({ name: "tool_1", input: { fail: true } }, advance(1));
    expect([results[1], tools]).toEqual([expect.stringContaining("Not recorded"), ["tool_1"]]);
  });
});
