import { brief } from "../../base/text.js";
import { currentStep, noteOn, type Run } from "../run.js";
import { nextText, resumeText } from "../run-view.js";

export const CONTROL_TOOL = "skill_control";
export const SCRIPT_TOOL = "run_script";

const TOOLS_NAMED = 200;
const MEMORY_CHARACTERS = 160;

/** It depends on nothing that changes between requests, so a provider's cache keeps it. */
export function guide(tools: readonly string[]): string {
  const more = tools.length > TOOLS_NAMED ? ", and more" : "";
  return [
    "# Skills",
    `A skill is a method. The skill library adds one to the conversation when a request needs it. Follow the current skill one step at a time. When a step is done, call ${CONTROL_TOOL} with action "advance", the step's number and a short note of what you found: that opens the next step's tools. At the end, call it with "finish". If a skill does not fit the request, call it with "leave". To get a skill that is only listed, call it with "load".`,
    tools.length > 0 &&
      `Only some tools are open at a time; ask for another with "open_tool". All tools: ${tools.slice(0, TOOLS_NAMED).join(", ")}${more}.`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** Short, as a control result is kept in the agent's own history. */
export function position(run: Run): string {
  const step = currentStep(run);
  if (!step) return `Every step of ${run.name} is done. Call "finish", saying whether the task succeeded.`;
  return `Now do step ${step.number} of ${run.plan.steps.length} of ${run.name}: ${brief(step.title, 80)}`;
}

export function opening(run: Run, started: boolean, whole: boolean): string {
  if (started) return resumeText(run);
  return whole ? position(run) : `${position(run)}\n${nextText(run)}`;
}

export function placeholder(name: string, description: string): string {
  return `# Skill: ${brief(name, 100)} (not included, for lack of room)\n${brief(description, 200)}\nWith ${CONTROL_TOOL}, "load" it to get its steps one at a time, and "read" SKILL.md for the rest.`;
}

/** What stays of a run once its skill has left. */
export function memoryOf(run: Run): string {
  const last = run.failure ?? noteOn(run, run.step - 1)?.text;
  const state = {
    active: `paused at step ${run.step} of ${run.plan.steps.length} ("load" it to go on)`,
    succeeded: "succeeded",
    failed: "failed",
    closed: "ended",
  }[run.status];
  return `${run.name} ${state}${last ? `: ${brief(last, MEMORY_CHARACTERS)}` : "."}`;
}
