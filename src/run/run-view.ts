import type { Settings } from "../base/settings/settings.js";
import { brief } from "../base/text.js";
import { currentStep, noteOn, type PlannedStep, type Run, type RunStatus } from "./run.js";

/** A run as every door shows it. */
export interface RunView {
  readonly id: string;
  /** The skill's name. */
  readonly skill: string;
  readonly version: string;
  readonly status: RunStatus;
  readonly task: string;
  readonly session?: string;
  readonly actor: string;
  readonly failure?: string;
  /** The tools that are open now: the step's own or, where it names none, the skill's. */
  readonly tools: readonly string[];
  readonly current_progress: {
    /** The step to do next, from 1. It is `total + 1` once all are done. */
    readonly step: number;
    readonly total: number;
    /** The numbers of the steps that are done. */
    readonly done: readonly number[];
    /** Oldest first, those of reopened steps included. */
    readonly notes: readonly string[];
    readonly ruled_out: readonly string[];
  };
  readonly steps: readonly StepView[];
  /** The step to do now. Null when there is none. */
  readonly next: PlannedStep | null;
  /** A short text from which an agent can go on. */
  readonly resume: string;
  readonly startedAt: number;
  readonly updatedAt: number;
}

export interface StepView {
  readonly number: number;
  readonly title: string;
  readonly state: "done" | "current" | "waiting";
  readonly note?: string;
  readonly doneAt?: number;
}

export function viewRun(run: Run, { maxTools }: Pick<Settings, "maxTools">): RunView {
  const { id, version, status, task, session, actor, failure, plan, step, notes, startedAt, updatedAt } = run;
  const next = (status === "active" && currentStep(run)) || null;
  const tools = next ? (next.tools.length > 0 ? next.tools : plan.tools) : [];
  return {
    id,
    skill: run.name,
    version,
    status,
    task,
    session,
    actor,
    failure,
    tools: tools.slice(0, maxTools),
    current_progress: {
      step,
      total: plan.steps.length,
      done: plan.steps.slice(0, step - 1).map(({ number }) => number),
      notes: notes.filter(({ kind, text }) => kind !== "ruled-out" && text).map(({ text }) => text),
      ruled_out: notes.filter(({ kind }) => kind === "ruled-out").map(({ text }) => text),
    },
    steps: plan.steps.map(({ number, title }) => {
      const note = noteOn(run, number);
      const state = number < step ? "done" : number === next?.number ? "current" : "waiting";
      return { number, title, state, note: note?.text || undefined, doneAt: note?.at };
    }),
    next,
    resume: resumeText(run),
    startedAt,
    updatedAt,
  };
}

const STEPS_RECALLED = 12;
const BRANCHES_RECALLED = 8;
const NOTE_CHARACTERS = 400;
const STEP_CHARACTERS = 1_500;

/** What an agent needs to take a run up again after a crash or a compaction. Its size is bounded. */
export function resumeText(run: Run): string {
  const { steps } = run.plan;
  const done = steps.slice(0, run.step - 1);
  const recalled = done.slice(-STEPS_RECALLED).map(({ number, title }) => {
    const note = noteOn(run, number)?.text;
    return `- Step ${number}, ${brief(title, 80)}${note ? `: ${brief(note, NOTE_CHARACTERS)}` : ""}`;
  });
  const unrecalled = done.length - recalled.length;
  const branches = run.notes.filter(({ kind }) => kind === "ruled-out").slice(-BRANCHES_RECALLED);
  const turn = run.notes.findLast(({ kind }) => kind !== "ruled-out");
  return [
    `Run ${run.id} of the skill ${brief(run.name, 100)}: ${done.length} of ${steps.length} steps done.`,
    run.task && `Task: ${brief(run.task, NOTE_CHARACTERS)}`,
    done.length > 0 && "Done, and not to be repeated:",
    unrecalled > 0 && `- Steps 1 to ${unrecalled}`,
    ...recalled,
    branches.length > 0 && "Ruled out:",
    ...branches.map(({ text }) => `- ${brief(text, NOTE_CHARACTERS)}`),
    turn?.kind === "back" && turn.text && `Went back to step ${turn.step}: ${brief(turn.text, NOTE_CHARACTERS)}`,
    nextText(run),
  ]
    .filter(Boolean)
    .join("\n");
}

/** The step to do now, cut at a paragraph if it is long. */
export function nextText(run: Run): string {
  if (run.status !== "active") {
    return `It has ended (${run.status})${run.failure ? `: ${brief(run.failure, NOTE_CHARACTERS)}` : "."}`;
  }
  const step = currentStep(run);
  if (!step) return "Every step is done. Finish the run, saying whether it succeeded.";
  const text = step.text.trim();
  if (text.length <= STEP_CHARACTERS) return `Next, step ${step.number}: ${text}`;
  const paragraphEnd = text.lastIndexOf("\n\n", STEP_CHARACTERS);
  const opening = paragraphEnd > 0 ? text.slice(0, paragraphEnd) : brief(text, STEP_CHARACTERS);
  return `Next, step ${step.number}: ${opening}\n(The step goes on in the skill's text.)`;
}
