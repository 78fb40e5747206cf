import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, it, onTestFinished } from "vitest";
import { call } from "../../support/history.js";
import { query } from "../../support/postgres.js";
import { scratch } from "../../support/scratch.js";
import { INVOICE_REQUEST, teamSkills } from "../../support/team.js";
import { soon, usePostgres } from "./cluster.js";

const team = usePostgres();

// It stalls while there is a file named hold, so that each fault meets trials that are under way.
const EVALUATOR = `read -r input
sleep 0.2
while [ -e hold ]; do touch "held-$WORKER"; sleep 0.1; done
echo "$WORKER" >> finished
dir=$(echo "$input" | sed 's/.*"skillDir":"\\([^"]*\\)".*/\\1/')
if grep -qi currency "$dir/SKILL.md"; then echo '{"success": true}'; else echo '{"success": false}'; fi`;

/** Records tasks without a pause, by turns on each server, and tries again until one has acknowledged it. */
function keepRecording(servers) {
  const acknowledged = [];
  let [going, failures] = [true, 0];
  const lane = async (name) => {
    for (let number = 0, turn = 0; going; turn++) {
      const record = { id: `${name}-${number}`, task: "Find the bad commit", skills: ["git-bisect"], success: true };
      const answer = await servers[turn % 2].call("/api/record", { records: [record] }).catch(() => undefined);
      if (answer?.status === 200) {
        acknowledged.push(...answer.json.ids);
        number++;
      } else failures++;
      await sleep(10);
    }
  };
  const lanes = Promise.all(["live-a", "live-b", "live-c"].map(lane));
  const stop = async () => {
    going = false;
    await lanes;
    return failures;
  };
  onTestFinished(stop);
  return { acknowledged, stop };
}

it("outlasts the loss of a server, a worker and PostgreSQL during a verification", { timeout: 240_000 }, async () => {
  const { postgres, url, member, server, worker } = await team({
    approval: "all",
    watchSeconds: 0.5,
    workerLeaseSeconds: 3,
  });
  const admin = member();
  await call(admin, "team/push", { folder: scratch(teamSkills) });
  const { token } = await call(admin, "tokens/create", { name: "agents", role: "agent" });
  const cwd = scratch({ "grade.sh": EVALUATOR });
  const workers = await Promise.all(["one", "two"].map((WORKER) => worker("sh grade.sh", cwd, { WORKER })));
  const servers = await Promise.all([server(token, "--evolve"), server(token, "--evolve")]);
  const trials = () => query(url, "select * from trials order by slot");
  const recording = keepRecording(servers);

  const failures = Array.from({ length: 12 }, (_, number) => ({
    ...{ task: `Book the supplier invoice ${number}`, skills: ["invoices"], failure: "The total is in dollars." },
    ...{ root_cause: "missing step", patch: "Add a step after step 1: Convert the currency." },
  }));
  expect((await servers[0].call("/api/record", { records: failures })).status).toBe(200);
  await soon(async () => expect((await trials()).some(({ slot }) => slot.startsWith("gate/"))).toBe(true));
  writeFileSync(join(cwd, "hold"), "");
  const held = await soon(() => {
    const index = ["one", "two"].findIndex((name) => existsSync(join(cwd, `held-${name}`)));
    expect(index).not.toBe(-1);
    return index;
  });
  const before = await trials();
  expect(await query(url, "select status from proposals")).toEqual([{ status: "open" }]);

  await Promise.all([servers[0].stop("SIGKILL"), workers[held].stop("SIGKILL")]);
  postgres.crash();
  const acknowledgedBefore = recording.acknowledged.length;
  rmSync(join(cwd, "hold"));
  const survivor = servers[1];
  expect((await survivor.call("/api/route", { request: INVOICE_REQUEST })).json.skills[0].name).toBe("invoices");
  expect((await survivor.call("/api/record", { records: [{ task: "Nowhere to go" }] })).status).toBe(503);
  await sleep(2_000);
  postgres.start();

  const served = async () => (await survivor.call("/api/context", { request: INVOICE_REQUEST })).json.text;
  await soon(async () => expect(await served()).toContain("2. Convert the currency"), 120_000);
  await soon(() => expect(recording.acknowledged.length).toBeGreaterThan(acknowledgedBefore + 10));
  expect(await recording.stop()).toBeGreaterThan(0);

  const stored = (await query(url, "select id from tasks where task = 'Find the bad commit'")).map(({ id }) => id);
  expect(acknowledgedBefore).toBeGreaterThan(0);
  expect(recording.acknowledged.filter((id) => !stored.includes(id))).toEqual([]);
  // Each lane may have stopped on a record that was stored but not acknowledged.
  expect(stored.length).toBeLessThanOrEqual(recording.acknowledged.length + 3);

  const after = await trials();
  const [proposal, ...others] = await query(url, "select * from proposals");
  expect(others).toEqual([]);
  expect(proposal).toMatchObject({ status: "registered", verdict: "accept" });
  expect(after).toEqual(expect.arrayContaining(before));
  expect(new Set(after.map(({ experiment }) => experiment)).size).toBe(1);
  expect(after.filter(({ score }) => score === null)).toEqual([]);
  expect(JSON.parse(proposal.gate).rollouts).toBe(after.filter(({ slot }) => slot.startsWith("gate/")).length);
  const runs = readFileSync(join(cwd, "finished"), "utf8").trim().split("\n").length;
  expect(runs).toBeGreaterThanOrEqual(after.length);
  expect(await query(url, "select to_version from changes where proposal is not null")).toEqual([
    { to_version: proposal.candidate },
  ]);
  const returned = await server(token);
  expect((await returned.call("/api/context", { request: INVOICE_REQUEST })).json.text).toContain(
    "Convert the currency",
  );
  console.info(
    `${recording.acknowledged.length} records acknowledged and stored; ${after.length} trials counted, from ${runs} evaluator runs.`,
  );
});
