import type { Settings } from "../base/settings/settings.js";
import { resumeText } from "./resume-text.js";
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
