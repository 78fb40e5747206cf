import { expect, it } from "vitest";
import { scratch, workspaceOn } from "../../test/support/scratch.js";
import { skillStatistics, versionStatistics } from "./statistics.js";

it("counts by skill and by version, and blames a skill for neither outages nor guesses", async () => {
  const workspace = workspaceOn(scratch());
  const run = (version, fields, inferred) => ({
    task: "Do it",
    source: "record",
    skills: [{ skill: "a", version, inferred }],
    ...fields,
  });
  const success = { outcome: "success" };
  const tasks = [
    ...[run("v1", success), run("v1", { failure: "Wrong" })],
    ...[run("v2", success), run("v2", { failure: "Timed out" }), run("v2", {}), run("v2", success)],
    ...[run("v2", { failure: "Wrong" }, true)],
  ];
  await workspace.record(tasks.map((task, index) => ({ ...task, at: 1_000 + index })));
  const store = await workspace.store();
  expect(await skillStatistics(store)).toMatchObject([
    { skill: "a", runs: 7, successes: 3, failures: 2, environmental: 1, inferred: 1, successRate: 0.6, streak: 0 },
  ]);
  expect(await skillStatistics(store, { seenOnly: true })).toMatchObject([{ failures: 1, streak: 2 }]);
  expect(await versionStatistics(store, "a")).toMatchObject([
    { version: "v1", runs: 2 },
    { version: "v2", runs: 4 },
  ]);
});
