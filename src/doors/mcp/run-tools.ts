import { z } from "zod";
import { invalid } from "../../base/errors.js";
import { forModel } from "../../base/messages/catalogue.js";
import { brief } from "../../base/text.js";
import { perform } from "../../operations/operation.js";
import { records } from "../../operations/records.js";
import { runs } from "../../operations/runs.js";
import type { RunView } from "../../run/run-view.js";
import { activeRuns } from "../../run/runs.js";
import { permittedSkill } from "./skill-tools.js";
import { defineTool, type ToolResult } from "./tool.js";

const RUNS_LISTED = 10;
const TASK_CHARACTERS = 120;

function runResult({ id, skill, status, tools, current_progress, resume }: RunView): ToolResult {
  return { text: resume, data: { id, skill, status, tools, current_progress, resume } };
}

export const startRun = defineTool({
  name: "start_run",
  description: "Follow a skill step by step, saving progress.",
  input: z.object({ skill: z.string(), task: z.string().optional() }),
  async call(workspace, input, connection) {
    const { key } = await permittedSkill(workspace, input.skill, input.task ?? "", "task");
    connection.noteLoad(key);
    return runResult(await perform(workspace, runs["runs/start"], input));
  },
});

export const advanceRun = defineTool({
  name: "advance_run",
  description: "Mark a step done and get the next. move: reopen it, or note a dead end.",
  input: z.object({
    run: z.string(),
    step: z.number(),
    note: z.string().optional(),
    move: z.enum(["back", "rule_out"]).optional(),
  }),
  async call(workspace, { run: id, step, note, move }) {
    if (move === "rule_out")
      return runResult(await perform(workspace, runs["runs/rule-out"], { id, note: note ?? "" }));
    return runResult(
      await perform(workspace, runs[move === "back" ? "runs/back" : "runs/advance"], { id, step, note }),
    );
  },
});

export const resumeRun = defineTool({
  name: "resume_run",
  description: "Get a run's progress, or find unfinished runs.",
  input: z.object({ run: z.string().optional() }),
  readOnly: true,
  async call(workspace, { run }) {
    if (run) return runResult(await perform(workspace, runs["runs/show"], { id: run }));
    // On a shared server, another person's run is not the one to take up.
    const own = (await activeRuns(workspace)).filter(({ actor }) => actor === workspace.actor);
    if (own.length === 1) return runResult(own[0]!);
    const listed = own
      .slice(0, RUNS_LISTED)
      .map(({ id, skill, task }) => ({ id, skill, task: brief(task, TASK_CHARACTERS) }));
    const lines = listed.map(({ id, skill, task }) => `- ${id}, ${skill}: ${task}`);
    const title = listed.length > 0 ? "Unfinished runs, the latest first:" : "No run of the last day is unfinished.";
    return { text: [title, ...lines].join("\n"), data: { runs: listed } };
  },
});

export const reportOutcome = defineTool({
  name: "report_outcome",
  description: "End a run, or report a skill's task, with success or what failed.",
  input: z.object({
    run: z.string().optional(),
    skill: z.string().optional(),
    task: z.string().optional(),
    success: z.boolean().optional(),
    failure: z.string().optional(),
  }),
  async call(workspace, { run, skill, task, ...outcome }) {
    if (run) return runResult(await perform(workspace, runs["runs/finish"], { id: run, ...outcome }));
    if (!task) throw invalid(forModel('Give the "run", or the "task" and the "skill" that it used.'));
    const skills = skill ? [(await workspace.catalog.current()).get(skill).name] : [];
    await perform(workspace, records.record, { records: [{ task, skills, ...outcome }] });
    return { text: "Recorded." };
  },
});
