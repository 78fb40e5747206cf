import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli, scratch, skill, workspaceOn } from "../../../test/support/scratch.js";
import { staticModel } from "../../../test/support/tiny-models.js";
import { DAY_MS } from "../../base/time.js";
import { forgetText } from "../../upkeep/forget/forget.js";
import { experienceFolder, readNotebook } from "./notes.js";

const library = {
  ...skill("charts-qa", "Draws bar charts from a table."),
  ...skill("charts-qb", "Draws bar charts from a table."),
  ...skill("payables", "Pays suppliers."),
};
const CHART = "draw bar charts of this table";

const ran = (name, task, outcome, more = {}) => ({
  task,
  skills: [{ skill: name }],
  outcome,
  source: "record",
  ...more,
});
const times = (count, task) => Array(count).fill(task);
const names = (list) => list.map(({ name }) => name);

async function after(tasks, request, settings = {}) {
  const workspace = workspaceOn(scratch(library), { settings });
  await workspace.record(tasks);
  const routing = await workspace.router.route(request, { explain: true });
  const channelsOf = (name) => routing.candidates.find((each) => each.name === name).why.channels;
  return { ...routing, workspace, channelsOf, first: routing.candidates[0]?.name };
}

describe("feedback", () => {
  it("raises a skill that succeeded on like requests, and lowers one that failed", async () => {
    expect((await after([], CHART)).first).toBe("charts-qa");
    expect((await after([ran("charts-qb", "draw bar charts of my table", "success")], CHART)).first).toBe("charts-qb");
    const failed = await after(times(50, ran("charts-qa", CHART, "failure")), CHART);
    expect(failed.first).toBe("charts-qb");
    expect(failed.channelsOf("charts-qa").feedback).toBeGreaterThan(-10);
  });

  it("counts successes, their rate, completion and age", async () => {
    const gain = async (...tasks) => (await after(tasks, CHART)).channelsOf("charts-qb").feedback;
    const success = ran("charts-qb", CHART, "success");
    const one = await gain(success);
    expect(await gain(success, success, success)).toBeGreaterThan(one);
    expect(await gain(success, success, ran("charts-qb", CHART, "failure"))).toBeLessThan(one);
    expect(await gain({ ...success, completion: 0.5 })).toBeLessThan(one);
    expect(await gain({ ...success, at: Date.now() - 400 * DAY_MS })).toBeLessThan(one);
  });

  it("gives nothing for popularity, an outage, an unknown outcome or a guessed skill", async () => {
    const { channelsOf } = await after(
      [
        ...times(200, ran("charts-qb", "plot the weekly rainfall", "success")),
        ran("charts-qb", CHART, "failure", { failure: "429 rate limit exceeded" }),
        ran("charts-qb", CHART, "unknown"),
        { task: CHART, outcome: "success", source: "record" },
      ],
      CHART,
    );
    expect([channelsOf("charts-qa").feedback, channelsOf("charts-qb").feedback]).toEqual([0, 0]);
  });

  it("finds a skill by a request that succeeded, in other words with a model", async () => {
    const tasks = [ran("payables", "settle the bill", "success")];
    expect(names((await after(tasks, "please settle the bill")).skills)).toEqual(["payables"]);
    expect(names((await after(tasks, "账单", { embedder: scratch(staticModel) })).skills)).toEqual(["payables"]);
  });

  it("lets an unproven skill win a tie, until it has settled", async () => {
    const clean = (count) => times(count, ran("charts-qa", "plot the weekly rainfall", "success"));
    const young = await after(clean(9), CHART);
    expect(young.first).toBe("charts-qb");
    expect(young.channelsOf("charts-qa").unproven).toBeGreaterThan(0);
    expect((await after(clean(10), CHART)).channelsOf("charts-qa")).not.toHaveProperty("unproven");
    expect((await after(clean(10), CHART, { settledWeight: 0.5 })).channelsOf("charts-qa").settled).toBeLessThan(0);
  });

  it("remembers a bounded number of tasks, and rare skills longest", async () => {
    const tasks = [ran("payables", "settle up", "success"), ...times(30, ran("charts-qa", CHART, "success"))];
    const { workspace } = await after(tasks, CHART, { feedbackTotal: 5 });
    expect(readNotebook(workspace.home).notes.map((note) => note.skill)).toEqual([
      ...times(4, "charts-qa"),
      "payables",
    ]);
  });

  it("is rebuilt from the store by index", async () => {
    const { workspace } = await after([ran("payables", "settle the bill", "success")], "");
    rmSync(experienceFolder(workspace.home), { recursive: true });
    await cli(["index", "--home", workspace.home, "--skills", workspace.settings.skills[0]]);
    expect(names((await workspace.router.route("settle the bill")).skills)).toEqual(["payables"]);
  });

  it("keeps nothing of a forgotten request", async () => {
    const tasks = [ran("payables", "settle the bill of Quince Ltd", "success")];
    const { workspace } = await after(tasks, "bill", { embedder: scratch(staticModel) });
    await forgetText(workspace, { matching: "quince" });
    const files = readdirSync(experienceFolder(workspace.home), { recursive: true, withFileTypes: true });
    expect(names(files.filter((file) => file.isFile()))).toEqual(["notes", "stages"]);
    expect(readFileSync(join(experienceFolder(workspace.home), "notes"), "utf8")).not.toContain("Quince");
    expect((await workspace.router.route("settle the bill of Quince Ltd")).skills).toEqual([]);
  });
});

describe("promotion", () => {
  const uses = (count, outcome, more) => times(count, ran("payables", "settle up", outcome, more));
  const residents = async (tasks, settings) => names((await after(tasks, "", settings)).residents);

  it("takes a skill that is used often and reliably, if it fits", async () => {
    expect(await residents(uses(20, "success"))).toEqual(["payables"]);
    expect(await residents(uses(19, "success"))).toEqual([]);
    expect(await residents([...uses(20, "success"), ...uses(5, "failure")])).toEqual([]);
    expect(await residents(uses(20, "success"), { residentBudget: 10 })).toEqual([]);
    expect(await residents(uses(20, "success", { at: Date.now() - 20 * DAY_MS }))).toEqual([]);
  });

  it("bears a few failures, and demotes after more or once other work takes over", async () => {
    for (const last of [uses(5, "failure"), times(95, ran("charts-qa", CHART, "failure"))]) {
      const { workspace } = await after(uses(20, "success"), "");
      await workspace.record(uses(3, "failure"));
      expect(names((await workspace.router.route("")).residents)).toEqual(["payables"]);
      await workspace.record(last);
      expect((await workspace.router.route("")).residents).toEqual([]);
    }
  });
});
