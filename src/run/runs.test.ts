import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { cli, scratch, skill, workspaceOn, writeFiles } from "../../test/support/scratch.js";
import { findTasks } from "../records/tasks.js";
import { readReference } from "./references.js";
import { activeRuns, advanceRun, finishRun, goBackInRun, listRuns, ruleOutInRun, showRun, startRun } from "./runs.js";

const body = `## Workflow
1. Fetch the orders with \`fetch_orders\`.
2. Think it over.
3. Write the summary from references/form.md with send_mail.`;

const files = {
  ...skill("order_summary", "Summarise the week's orders.", { body, tools: "fetch_orders, send_mail" }),
  "order_summary/references/form.md": "第一版\n",
  "order_summary/.env": "KEY=1",
};

async function started(options = {}) {
  const skills = scratch(files);
  const workspace = workspaceOn(skills, options);
  const run = await startRun(workspace, "order-summary", { task: "sum up the orders", session: "s1" });
  return { skills, workspace, run, id: run.id };
}

describe("a run", () => {
  it("names the skill's folder where a step has its placeholder", async () => {
    const skills = scratch(
      skill("resize", "Resizes.", { body: `## Steps\n1. Run \${CLAUDE_SKILL_DIR}/a.sh.\n2. Look.` }),
    );
    const { next } = await startRun(workspaceOn(skills), "resize");
    expect(next.text).toContain(`Run ${join(skills, "resize")}/a.sh`);
  });

  it("opens each step's tools in turn, and becomes a task when it ends", async () => {
    const { workspace, run, id } = await started();
    expect(run).toMatchObject({ skill: "order_summary", status: "active", tools: ["fetch_orders"] });
    expect((await advanceRun(workspace, id, { note: "12 orders" })).tools).toEqual(["fetch_orders", "send_mail"]);
    const third = await advanceRun(workspace, id, { actions: [{ name: "look", result: "password=hunter22" }] });
    expect(third).toMatchObject({
      tools: ["send_mail"],
      current_progress: { step: 3, done: [1, 2], notes: ["12 orders"] },
    });

    await finishRun(workspace, id, { failure: "the form was wrong" });
    expect((await finishRun(workspace, id, { failure: "the form was wrong" })).changed).toBe(false);
    await expect(finishRun(workspace, id, { success: true })).rejects.toMatchObject({ kind: "conflict" });
    await expect(advanceRun(workspace, id)).rejects.toThrow("has ended");
    const tasks = await findTasks(await workspace.store());
    expect(tasks).toMatchObject([
      { task: "sum up the orders", outcome: "failure", completion: 2 / 3, skills: [{ version: run.version }] },
    ]);
    expect(tasks[0].actions[1]).toEqual({ name: "look", result: "password=[redacted]" });
  });

  it("takes a retry quietly, and refuses another's claim on the same step", async () => {
    const { workspace, id } = await started();
    await advanceRun(workspace, id, { step: 1, note: "mine" });
    const retry = await advanceRun(workspace, id, { step: 1, note: "mine" });
    expect(retry).toMatchObject({ changed: false, current_progress: { step: 2, notes: ["mine"] } });
    await expect(advanceRun(workspace, id, { step: 1, note: "theirs" })).rejects.toThrow("already done");
    await expect(advanceRun(workspace, id, { step: 3 })).rejects.toThrow("cannot be recorded yet");
  });

  it("is not disturbed by an edit to its skill", async () => {
    const { workspace, skills, id } = await started();
    writeFiles(skills, { ...skill("order_summary", "New."), "order_summary/references/form.md": "second" });
    workspace.catalog.invalidate();
    expect((await showRun(workspace, id)).current_progress.total).toBe(3);
    expect((await readReference(workspace, { run: id, path: "./references/form.md" })).text).toBe("第一版\n");
    expect((await readReference(workspace, { skill: "order-summary", path: "references/form.md" })).text).toBe(
      "second",
    );
    expect((await startRun(workspace, "order_summary")).current_progress.total).toBe(1);
  });

  it("goes back, and resumes with what was done and ruled out", async () => {
    const { workspace, id } = await started();
    await advanceRun(workspace, id, { note: "12 orders, token=abc123456" });
    await advanceRun(workspace, id, { note: "all fine" });
    await ruleOutInRun(workspace, id, "the old API is gone");
    const { resume, current_progress } = await goBackInRun(workspace, id, { note: "two were refunds" });
    expect(current_progress).toMatchObject({ step: 2, done: [1], ruled_out: ["the old API is gone"] });
    expect(resume).toMatch(/12 orders, token=\[redacted].*old API.*two were refunds.*Next, step 2: Think it over/s);
    expect(resume).not.toContain("all fine");
    await expect(goBackInRun(workspace, id, { step: 3 })).rejects.toMatchObject({ kind: "conflict" });
  });

  it("is found by its session, or by its project if it has none", async () => {
    const { workspace, id } = await started();
    const unclaimed = await startRun(workspace, "order_summary");
    await startRun(workspace, "order_summary", { session: "other" });
    await startRun({ ...workspace, project: "/elsewhere" }, "order_summary");
    expect((await activeRuns(workspace, "s1")).map((run) => run.id)).toEqual([id, unclaimed.id]);
    expect(await listRuns(workspace, { skill: "Order Summary" })).toHaveLength(4);
  });

  it("reads only its own files, a page at a time", async () => {
    const { workspace, skills } = await started({ settings: { maxResultCharacters: 100 } });
    const read = (path, offset) => readReference(workspace, { skill: "order_summary", path, offset });
    writeFiles(skills, { "outside.md": "no", "order_summary/long.md": "a line of text\n".repeat(10) });
    for (const path of ["../outside.md", join(skills, "outside.md"), ".env"]) {
      await expect(read(path)).rejects.toMatchObject({ kind: "not-found" });
    }
    const first = await read("long.md");
    expect(first.text + (await read("long.md", first.nextOffset)).text).toBe("a line of text\n".repeat(10));
  });

  it("lets one of several processes complete a step", async () => {
    const common = ["--skills", scratch(files), "--home", scratch(), "--json"];
    const { id } = (await cli(["run", "start", "order_summary", ...common])).json();
    const claims = await Promise.all(
      ["a", "b", "c"].map((note) => cli(["run", "advance", id, "--step", "1", "--note", note, ...common])),
    );
    expect(claims.map(({ code }) => code).sort()).toEqual([0, 1, 1]);
    expect((await cli(["run", "finish", id, ...common])).code).toBe(2);
    const { status, current_progress } = (await cli(["run", "finish", id, "--success", ...common])).json();
    expect([status, current_progress.step, current_progress.notes.length]).toEqual(["succeeded", 2, 1]);
  });
});
