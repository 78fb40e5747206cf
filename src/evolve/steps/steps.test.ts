import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { draftAdding, filesOf, invoices, skillText } from "../../../test/support/drafts.js";
import { startModelServer } from "../../../test/support/model-server.js";
import { cli, scratch, workspaceOn, writeFiles } from "../../../test/support/scratch.js";
import { inEnglish } from "../../../test/support/words.js";
import { seededRandom } from "../../base/random.js";
import { estimateTokens } from "../../base/tokens.js";
import { openProposal } from "../register/open-proposal.js";
import { showProposal } from "../register/show.js";
import { findCases } from "./cases.js";
import { excerptsOf } from "./excerpt.js";
import * as tested from "./verify-by-steps.js";

const verifyBySteps = inEnglish(tested.verifyBySteps);

const RULE = "3. Write amounts in cents.";

/** A scripted model, which tests plumbing and never quality. `act` gives an action from a skill's text and a moment. */
function scripted(act = (skill, moment) => (skill.includes(RULE) && /amount/.test(moment) ? "in cents" : "as usual")) {
  return (prompt) => {
    if (prompt.includes("Write test cases")) {
      const topic = /"correction":"(\w+)/.exec(prompt)![1];
      const moment = (kind, text, rest) => ({ kind, task: 1, moment: `${topic}: ${text}`, right: "in cents", ...rest });
      const variations = Array.from({ length: 16 }, (_, at) =>
        moment("variation", `amount ${at}`, at % 2 ? { has: ["cents"] } : {}),
      );
      const good = moment("good", "a date", { right: "as usual" });
      return JSON.stringify({ cases: [moment("mistake", "amount of Acme"), good, ...variations] });
    }
    if (prompt.includes("numbered actions")) {
      const verdicts = { right: [], wrong: [] };
      for (const { right, actions } of prompt.match(/^\{"moment.*/gm).map((line) => JSON.parse(line))) {
        for (const [at, action] of Object.entries(actions)) verdicts[action === right ? "right" : "wrong"].push(+at);
      }
      return JSON.stringify(verdicts);
    }
    const [skill, moments] = prompt.split("For each separate moment");
    return JSON.stringify({ actions: moments.match(/^\d+\. .*/gm).map((moment) => act(skill, moment)) });
  };
}

function advisorOf(answer) {
  const asked = [];
  const advisor = { overhead: 0, spent: 0, asked, within: () => advisor };
  const ask = async (prompt) => {
    asked.push(prompt);
    advisor.spent += 10;
    return answer(prompt);
  };
  return Object.assign(advisor, { ask });
}

async function corrected() {
  const root = scratch(invoices);
  const workspace = workspaceOn(root);
  async function propose(line, correction = "Cents, please.") {
    const task = { id: correction, task: "Book Acme's invoice", correction, outcome: "failure", source: "record" };
    await workspace.record([task]);
    const quotes = [{ task: task.id, text: correction }];
    return (await openProposal(workspace, draftAdding(root, line, { evidence: [task.id], quotes }))).proposal;
  }
  const run = (args, env) => cli([...args, "--skills", root, "--home", workspace.home], { env });
  return { root, workspace, propose, run };
}

describe("step evidence", () => {
  it("passes a right patch, asking about each version and variation apart", async () => {
    const { workspace, propose } = await corrected();
    const advisor = advisorOf(scripted());
    const proposal = await verifyBySteps(workspace, await propose(RULE), { advisor });
    const { outputs } = await showProposal(workspace, proposal.id);
    expect(outputs.map(({ current, candidate }) => [current.output, candidate.output])).toContainEqual([
      "as usual",
      "in cents",
    ]);
    expect(proposal).toMatchObject({ verified: true, status: "open", evidenceKind: "step", tokens: advisor.spent });
    expect(proposal.gate).toMatchObject({ current: 0, candidate: 1, alpha: 0.025 });
    expect(new Set(advisor.asked).size).toBe(advisor.asked.length);
    const [writing, ...later] = advisor.asked;
    expect(writing).not.toContain(RULE);
    expect(later.pop()).not.toContain("ledger");
    for (const prompt of later) {
      expect(prompt.match(/<skill>/g)).toHaveLength(1);
      expect(prompt.match(/amount \d/g)?.length ?? 0).toBeLessThan(2);
      expect(prompt).not.toContain("Cents, please");
    }
  });

  it.each([
    ["a placebo", () => false, "undecided", "no gain"],
    ["the case pasted in", (moment) => moment.includes("Acme"), "undecided", "no gain"],
    ["a rule that goes too far", () => true, "reject", "regression"],
    ["a rule that misses the recorded moment", (moment) => /amount \d/.test(moment), "undecided", "repeats"],
  ])("does not pass %s", async (_name, applies, verdict, reason) => {
    const { workspace, propose } = await corrected();
    const act = (skill, moment) => (skill.includes(RULE) && applies(moment) ? "in cents" : "as usual");
    const proposal = await verifyBySteps(workspace, await propose(RULE), { advisor: advisorOf(scripted(act)) });
    expect(proposal).toMatchObject({ verdict, reason: expect.stringContaining(reason) });
  });

  it("gives a second try fresh questions, the kept cases and less of the error rate", async () => {
    const { workspace, propose } = await corrected();
    const random = seededRandom(1);
    const advisor = advisorOf(scripted((_, moment) => (/amount/.test(moment) && random() < 0.5 ? "in cents" : "")));
    const first = await verifyBySteps(workspace, await propose("Take care."), { advisor });
    const second = await verifyBySteps(workspace, first, { advisor });
    expect(second).toMatchObject({ verified: false, tokens: advisor.spent });
    expect(second.gate.alpha).toBeLessThan(first.gate.alpha);
    expect(new Set(advisor.asked).size).toBe(advisor.asked.length);
    expect(advisor.asked.filter((prompt) => prompt.includes("Write test cases"))).toHaveLength(1);
  });

  it("refuses a later patch that brings an earlier mistake back", async () => {
    const { root, workspace, propose, run } = await corrected();
    const first = await verifyBySteps(workspace, await propose(RULE), { advisor: advisorOf(scripted()) });
    await run(["approve", first.id]);
    expect(skillText(root)).toContain(RULE);
    const act = (skill, moment) =>
      moment.includes("amount") && moment.includes("Rounding") === skill.includes("Round.") ? "in cents" : "as usual";
    const later = await propose("4. Round.", "Rounding is off.");
    expect(await verifyBySteps(workspace, later, { advisor: advisorOf(scripted(act)) })).toMatchObject({
      status: "rejected",
      reason: expect.stringContaining("Cents: amount of Acme"),
    });
    expect(await findCases(await workspace.store(), first.key)).toHaveLength(36);
  });

  it("asks nothing without a mistake, without a rule, or over the budget", async () => {
    const { root, workspace, propose } = await corrected();
    const advisor = advisorOf(scripted());
    const { proposal } = await openProposal(workspace, draftAdding(root, "Be brief."));
    expect((await verifyBySteps(workspace, proposal, { advisor })).reason).toContain("no step to replay");
    const pasted = await verifyBySteps(workspace, await propose("For “Book Acme's invoice”, write 1200."), { advisor });
    expect(pasted).toMatchObject({ verified: false, reason: expect.stringContaining("State the rule") });
    const dear = await verifyBySteps(workspace, await propose(RULE), { advisor, budget: "2k" });
    expect(dear.reason).toContain("over the budget");
    expect(advisor.asked).toEqual([]);
  });

  it("cuts both versions of a long skill alike, and keeps what is about the correction", () => {
    const steps = Array.from({ length: 400 }, (_, at) => (at === 300 ? "Round cents down." : `Open drawer ${at}.`));
    const folder = (lines) => filesOf({ "SKILL.md": lines.map((line, at) => `${at + 1}. ${line}`).join("\n") });
    const { current, candidate } = excerptsOf({ before: folder(steps), after: folder(["New.", ...steps]) }, "cents");
    expect(estimateTokens(candidate)).toBeLessThan(900);
    expect(current).toContain("301. Round cents down.");
    expect(candidate.replace(/^\d+\. /gm, "")).toBe(`New.\n${current.replace(/^\d+\. /gm, "")}`);
  });
});

describe("the verify command", () => {
  it("spends only after a yes, and shows what the provider reported", async () => {
    const { workspace, propose, run } = await corrected();
    const server = await startModelServer(({ text }) => scripted()(text));
    onTestFinished(() => server.close());
    const settings = { model: "scripted", modelUrl: server.url, tokenPrice: 10 };
    writeFiles(workspace.home, { "settings.json": JSON.stringify(settings) });
    const { id } = await propose(RULE);
    const asked = await run(["verify", id]);
    expect(asked.stderr).toMatch(/about [\d,]+ tokens \(\$0\.\d\d\) of scripted, with a cap of 100,000/);
    expect([asked.code, server.requests.length]).toEqual([1, 0]);

    const { proposal, estimate } = (await run(["verify", id, "--yes", "--budget", "0.5usd", "--json"])).json();
    expect(proposal.verified).toBe(true);
    expect(proposal.tokens).toBeLessThan(estimate.tokens);
    expect((await run(["proposals"])).stdout).toMatch(/step +[\d,]+ tokens \(\$0\.\d\d\).*Cents, please/);
    expect((await run(["proposals", id])).stdout).toMatch(/Evidence: step, 0 % to 100 %[\s\S]*> Cents, please/);
  });

  it("takes three rounds with the calling agent, and counts each answer once", async () => {
    const { propose, run } = await corrected();
    const { id } = await propose(RULE);
    expect((await run(["verify", id, "--questions"])).stdout).toContain(`repertoire verify ${id} --answers FILE`);
    let result = (await run(["verify", id, "--questions", "--json"])).json();
    const rounds = [];
    let tokens = 0;
    while (result.questions.length > 0) {
      rounds.push(result.questions.length);
      const answers = result.questions.map(({ id, prompt }) => {
        tokens += estimateTokens(prompt) + estimateTokens(scripted()(prompt));
        return JSON.stringify({ [id]: JSON.parse(scripted()(prompt)) });
      });
      const file = join(scratch({ "answers.json": answers.join("\n") }), "answers.json");
      result = (await run(["verify", id, "--answers", file, "--json"])).json();
    }
    expect(rounds).toEqual([1, 36, 1]);
    expect(result.proposal).toMatchObject({ verified: true, evidenceKind: "step", tokens });
  });
});
