import { expect, it } from "vitest";
import { overallOutcomes } from "../../src/records/statistics.js";
import { call } from "../support/history.js";
import { cli, scratch, skill, workspaceOn } from "../support/scratch.js";

const library = () =>
  workspaceOn(scratch({ ...skill("deploy", "Deploys the service."), ...skill("notify", "Pages the team.") }));

const failing = (count, fields) =>
  Array.from({ length: count }, (_, place) => ({ task: `Job ${place}`, skills: ["deploy"], ...fields(place) }));

it("counts a failure that used two skills once", async () => {
  const workspace = library();
  const both = failing(3, () => ({ skills: ["deploy", "notify"], failure: "The page was blank" }));
  await call(workspace, "record", { records: both });
  expect(await call(workspace, "failures", {})).toMatchObject({
    ...{ failures: 3, total: 1, causes: { unknown: 3 } },
    groups: [{ skill: "deploy", skills: ["deploy", "notify"], count: 3 }],
  });
  expect(await call(workspace, "failures", { skill: "notify" })).toMatchObject({ groups: [{ count: 3 }] });

  await call(workspace, "record", { records: [{ ...both[0], skills: ["notify"] }] });
  expect(await call(workspace, "failures", {})).toMatchObject({
    ...{ failures: 4, causes: { unknown: 4 } },
    groups: [
      { skills: ["notify"], count: 4 },
      { skills: ["deploy"], count: 3 },
    ],
  });
  expect(await overallOutcomes(await workspace.store(), 0)).toEqual({ successes: 0, failures: 4, inferred: 0 });
});

it("tells errors apart by their codes, also at the end of long output", async () => {
  const workspace = library();
  const ending = (code) => [{ name: "bash", error: `${"Compiling the next unit. ".repeat(200)}Exit code ${code}` }];
  const records = [
    ...failing(6, (place) => ({ failure: `Order ${place}: HTTP ${[401, 503, 429][place % 3]}` })),
    ...failing(2, (place) => ({ success: false, action_sequence: ending(place + 1) })),
  ];
  await call(workspace, "record", { records });
  const { groups } = await call(workspace, "failures", {});
  expect(groups.map(({ summary, count }) => `${count}: ${summary.match(/\d+$/)}`)).toEqual([
    ...["2: 401", "2: 503", "2: 429"],
    ...["1: 1", "1: 2"],
  ]);
});

it("counts the failures of tasks with no skill however many tasks follow", async () => {
  const workspace = library();
  const unserved = (task, fields) => ({ task, source: "claude", choices: { deploy: "passed" }, ...fields });
  const later = Array.from({ length: 2_100 }, () => unserved("Hello"));
  await workspace.record([unserved("Tune the guitar", { failure: "A string broke" }), ...later]);
  expect(await call(workspace, "failures", {})).toMatchObject({ failures: 1, groups: [{ skill: null }] });
});

it("pages through the groups and through a group's tasks", async () => {
  const workspace = library();
  const records = [...failing(12, () => ({ failure: "Wrong region" })), ...failing(1, () => ({ failure: "No tag" }))];
  await call(workspace, "record", { records });
  const [{ id: group }] = (await call(workspace, "failures", {})).groups;
  const second = await call(workspace, "failures", { offset: 1, limit: 1 });
  expect(second).toMatchObject({ total: 2, failures: 13, groups: [{ summary: "No tag" }] });

  await call(workspace, "record", { records: [{ ...records[0], task: "Job 12" }] });
  const seen = [];
  for (const offset of [0, 5, 10, 15]) {
    const { groups } = await call(workspace, "failures", { group, offset, limit: 5 });
    seen.push(...groups[0].examples.map(({ task }) => task));
  }
  expect(seen).toEqual(Array.from({ length: 13 }, (_, place) => `Job ${12 - place}`));

  const run = (...words) =>
    cli(["failures", ...words, "--skills", workspace.settings.skills[0], "--home", workspace.home]);
  expect((await run()).stdout).toMatch(new RegExp(`${group} +13 [^]*14 failures in 2 groups`));
  const page = await run("--group", group, "--offset", "10", "--limit", "2");
  expect(page.stdout).toMatch(/Job 2 .*\n.*Job 1 .*\n\n13 failures: Wrong region\n\n--offset 12/);
  expect(await run("--group", "none")).toMatchObject({ stderr: expect.stringContaining("no failure group none") });
});
