import { expect, it, onTestFinished } from "vitest";
import { invoices } from "../../../../test/support/drafts.js";
import { startModelServer } from "../../../../test/support/model-server.js";
import { scratch, workspaceOn } from "../../../../test/support/scratch.js";
import { parseSkill } from "../../../skill/parse-skill.js";
import { erase } from "../../../upkeep/forget/forget.js";
import { groupFailures } from "../../reflect/failure-groups.js";
import { openProposer } from "../proposer.js";

// The model is scripted: these test what is asked, checked and kept, never the quality of an answer.

const failing = (task, failure, skills = [{ skill: "invoices" }]) => ({ task, failure, skills, source: "record" });
const WRONG_DATES = [
  failing("Book the Acme invoice", "Read 03/04 as March"),
  failing("Book the Bolt invoice", "Day and month swapped"),
];
const TRIPS = ["Paris", "Rome", "Oslo"].map((city) =>
  failing(`Plan a weekend trip itinerary to ${city}`, "No plan", []),
);

async function setUp(replies, tasks = WRONG_DATES, settings = {}) {
  const server = await startModelServer(
    replies.map((reply) => (reply.status || typeof reply === "string" ? reply : JSON.stringify(reply))),
  );
  onTestFinished(() => server.close());
  const notices = [];
  const options = {
    settings: { model: "m", modelUrl: server.url, ...settings },
    onNotice: (text) => notices.push(text),
  };
  const workspace = workspaceOn(scratch(invoices), options);
  await workspace.record(tasks);
  return { server, workspace, notices, proposer: openProposer(workspace) };
}

const reference = { kind: "add-reference", name: "dates", content: "Dates are day first.", step: 1 };
const cause = {
  explanation: "Dates are misread.",
  rootCause: "missing-knowledge",
  failures: [1, 2],
  patches: [reference],
};
const diagnosis = { causes: [cause] };

it("adds a reference for missing knowledge, and pays for the answer once", async () => {
  const { proposer, server, workspace } = await setUp([`Here:\n\`\`\`json\n${JSON.stringify(diagnosis)}\n\`\`\``]);
  const drafts = await proposer.propose();
  expect(drafts).toMatchObject([{ origin: "model", rootCause: "missing-knowledge" }]);
  expect(drafts[0].files.map(({ path }) => path)).toEqual(["SKILL.md", "references/dates.md"]);
  expect(await openProposer(workspace).propose()).toEqual(drafts);
  expect(server.requests).toHaveLength(1);
  expect((await groupFailures(workspace, {}, 9)).groups).toMatchObject([{ cause: "missing-knowledge", count: 2 }]);
});

it("explains each failure, and patches a rare cause once another failure shares it", async () => {
  const stray = { explanation: "A total is invented.", rootCause: "hallucination", failures: [2] };
  const { proposer, server, workspace } = await setUp([{ causes: [{ ...cause, failures: [1] }, stray] }, diagnosis]);
  expect(await proposer.propose()).toEqual([]);
  expect(await proposer.propose()).toEqual([]);
  const { groups } = await groupFailures(workspace, {}, 9);
  expect(groups.map(({ summary }) => summary).sort()).toEqual([stray.explanation, cause.explanation]);
  await workspace.record([failing("Book the Crane invoice", "Read 05/06 as May")]);
  expect(await proposer.propose()).toMatchObject([{ origin: "model", evidence: expect.any(Array) }]);
  expect(server.requests).toHaveLength(2);
});

it("forgets an answer with any task that it is about", async () => {
  const { proposer, workspace } = await setUp([diagnosis], [{ ...WRONG_DATES[0], session: "s" }, WRONG_DATES[1]]);
  expect(await proposer.propose()).toHaveLength(1);
  await erase(workspace, { session: "s" });
  expect(await (await workspace.store()).selectFrom("diagnoses").selectAll().execute()).toEqual([]);
});

it.each([
  ["a hallucination", { rootCause: "hallucination" }],
  ["an outage", { rootCause: "environment" }],
  ["one stray failure", { failures: [1] }],
])("drops the patches that it gives for %s", async (_, change) => {
  expect(await (await setUp([{ causes: [{ ...cause, ...change }] }])).proposer.propose()).toEqual([]);
});

it("tells the model its mistake once, then gives up", async () => {
  const misfit = { causes: [{ ...cause, patches: [{ ...reference, name: "../scripts/run" }] }] };
  const { proposer, server, notices } = await setUp([misfit, "I cannot confirm that."]);
  expect(await proposer.propose()).toEqual([]);
  expect(await proposer.propose()).toEqual([]);
  expect(server.requests.map(({ text }) => /was refused: A reference's name/.test(text))).toEqual([false, true]);
  expect(notices.join()).toMatch(/could not be used/);
});

it("keeps the drafts that need no model when the model is down", async () => {
  const hint = { ...failing("Book it", "Wrong"), patch: "If the total is negative, stop" };
  const { proposer, notices } = await setUp([{ status: 401, error: "Bad key" }], [...WRONG_DATES, hint]);
  expect(await proposer.propose()).toMatchObject([{ origin: "hint" }]);
  expect(notices.join()).toMatch(/without the model: Bad key/);
});

it("asks nothing about outages, or when told not to", async () => {
  for (const [tasks, settings] of [
    [[1, 2].map(() => failing("Book it", "Timed out"))],
    [WRONG_DATES, { reflectWith: "none" }],
  ]) {
    const { proposer, server } = await setUp([], tasks, settings);
    await proposer.propose();
    expect(server.requests).toEqual([]);
  }
});

it("rewrites a draft with the objection in view", async () => {
  const patches = [{ kind: "extend-step", step: 1, text: "European invoices put the day first." }];
  const { proposer, server } = await setUp([diagnosis, { patches }]);
  const [draft] = await proposer.propose();
  const rewritten = await proposer.rewrite(draft, {
    reason: "It broke a task.",
    tasks: ["Book the US invoice"],
    attempt: 1,
  });
  expect(rewritten).toMatchObject({ patches, parent: draft.parent, evidence: draft.evidence });
  expect(server.requests[1].text).toContain("Book the US invoice");
});

it("writes a skill for a recurring task, with five synonyms in both languages", async () => {
  const synonyms = ["plan my holiday", "what to see", "travel plan", "city break", "安排行程"];
  const trip = {
    name: "Trip Planning",
    description: "Plans a trip itinerary.",
    whenToUse: "A trip.",
    steps: ["Ask."],
    errorRules: ["Stop."],
  };
  const replies = [{ skill: { ...trip, synonyms: synonyms.with(4, "tour") } }, { skill: { ...trip, synonyms } }];
  const { proposer } = await setUp(replies, [...TRIPS, failing("Tune my guitar", "No", [])]);
  const drafts = await proposer.propose();
  expect(drafts).toMatchObject([{ skill: "trip-planning", parent: null, rootCause: "uncovered-task" }]);
  expect(parseSkill(drafts[0].files[0].content.toString(), "x").fields.synonyms).toEqual(synonyms);
});

it("revises a skill that was passed over, in place of making another", async () => {
  const { proposer } = await setUp([{ covers: "invoices", synonyms: ["trip bills"] }], TRIPS);
  expect(await proposer.propose()).toMatchObject([{ skill: "invoices", patches: [{ kind: "add-synonyms" }] }]);
});
