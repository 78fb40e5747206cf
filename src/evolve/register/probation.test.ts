import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { draftAdding, invoices, skillText } from "../../../test/support/drafts.js";
import { scratch, skill, workspaceOn } from "../../../test/support/scratch.js";
import { seededRandom } from "../../base/random.js";
import { serveSkill } from "../../library/serving.js";
import { contextFor } from "../../workspace/route-request.js";
import { testLiveRuns } from "../gate/live-test.js";
import { propose } from "../propose.js";
import { openProposal } from "./open-proposal.js";
import { startProbation } from "./probation.js";
import { getProposal } from "./proposals.js";
import { rollBack } from "./rollback.js";

async function onProbation() {
  const root = scratch(invoices);
  const workspace = workspaceOn(root);
  const { id } = (await openProposal(workspace, draftAdding(root, "3. Check the VAT."))).proposal;
  await startProbation(workspace, id);
  const profile = (await workspace.catalog.current()).get("invoices");
  const getsCandidate = (session) => serveSkill(workspace, profile, session).body.includes("VAT");
  const sessions = Array.from({ length: 60 }, (_, index) => `session-${index}`);
  const live = (outcomeOf) =>
    workspace.record(
      sessions.map((session) => ({
        ...{ task: "Book this invoice", source: "test", session, skills: [{ skill: "invoices" }] },
        ...outcomeOf(getsCandidate(session)),
      })),
    );
  const proposal = async () => getProposal(await workspace.store(), id);
  return { root, workspace, sessions, getsCandidate, live, proposal };
}

describe("probation", () => {
  it("serves each session one version, and leaves the folder alone", async () => {
    const { root, workspace, sessions, getsCandidate } = await onProbation();
    const served = sessions.filter(getsCandidate);
    expect(sessions.filter(getsCandidate)).toEqual(served);
    expect(Math.abs(served.length - 30)).toBeLessThan(12);
    expect(skillText(root)).not.toContain("VAT");
    await rollBack(workspace, "invoices");
    expect(sessions.filter(getsCandidate)).toEqual([]);
  });

  it("promotes a candidate that does better", async () => {
    const { root, live, proposal } = await onProbation();
    await live((candidate) => ({ outcome: candidate ? "success" : "failure" }));
    expect(await proposal()).toMatchObject({ registered: true, verified: true, actor: "probation" });
    expect(skillText(root)).toContain("VAT");
  });

  it("rolls back one that does worse", async () => {
    const { sessions, getsCandidate, live, proposal } = await onProbation();
    await live((candidate) => ({ outcome: candidate ? "failure" : "success" }));
    expect(await proposal()).toMatchObject({ status: "rolled-back", verdict: "reject" });
    expect(sessions.filter(getsCandidate)).toEqual([]);
  });

  it("holds no outage against it, and counts one session once", async () => {
    const { live, proposal } = await onProbation();
    await live((candidate) => (candidate ? { failure: "429 Too Many Requests" } : { outcome: "success" }));
    await live((candidate) => (candidate ? { failure: "wrong total", session: "one" } : { outcome: "unknown" }));
    expect((await proposal()).status).toBe("probation");
  });

  it.each([0.5, 0.2])("rarely decides between equals while tasks drift, at a share of %s", (share) => {
    const random = seededRandom(5);
    const verdicts = Array.from({ length: 400 }, () => {
      const runs = Array.from({ length: 400 }, (_, index) => ({
        onCandidate: random() < share,
        success: random() < 0.5 + 0.4 * Math.sin(index / 40),
      }));
      return testLiveRuns(runs, share, 0.05).verdict;
    });
    for (const verdict of ["accept", "reject"])
      expect(verdicts.filter((one) => one === verdict).length).toBeLessThan(20);
  });
});

describe("a new skill on probation", () => {
  const REQUEST = "Predict high tide times for Brest harbour";

  /** Lives 60 sessions, each of which also fails a task of another kind first. */
  async function live(succeeds) {
    const root = scratch(invoices);
    const workspace = workspaceOn(root);
    const files = skill("tides", "Predict high and low tide times for a harbour from its tide tables.");
    const { id } = await propose(workspace, join(scratch(files), "tides"));
    await startProbation(workspace, id);
    const has = async (session) => (await contextFor(workspace, REQUEST, { session })).skills.includes("tides");
    const sessions = Array.from({ length: 60 }, (_, index) => `session-${index}`);
    const served = await Promise.all(sessions.map(has));
    expect(Math.abs(served.filter(Boolean).length - 30)).toBeLessThan(12);
    expect([await has(undefined), readdirSync(root)]).toEqual([false, ["invoices"]]);
    await workspace.record(
      sessions.flatMap((session, index) => [
        { task: "Book this invoice", source: "test", session, outcome: "failure" },
        {
          ...{ task: REQUEST, source: "test", session, skills: served[index] ? [{ skill: "tides" }] : [] },
          outcome: succeeds(served[index]) ? "success" : "failure",
        },
      ]),
    );
    const proposal = await getProposal(await workspace.store(), id);
    return { proposal, folders: readdirSync(root), servedAfter: new Set(await Promise.all(sessions.map(has))) };
  }

  it("joins the library if the sessions that have it do better", async () => {
    const { proposal, folders, servedAfter } = await live((served) => served);
    expect(proposal).toMatchObject({ registered: true, evidenceKind: "live", live: { current: 0, candidate: 1 } });
    expect([folders.sort(), ...servedAfter]).toEqual([["invoices", "tides"], true]);
  });

  it("is withdrawn if they do worse", async () => {
    const { proposal, folders, servedAfter } = await live((served) => !served);
    expect([proposal.status, folders, ...servedAfter]).toEqual(["rolled-back", ["invoices"], false]);
  });
});
