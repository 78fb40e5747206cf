import type { Step } from "../skill/skill.js";

/** `closed`: it ended, and nobody said how it went. */
export type RunStatus = "active" | "succeeded" | "failed" | "closed";

export type PlannedStep = Pick<Step, "number" | "title" | "text" | "tools" | "scripts" | "references">;

/** A skill's steps as they stood when a run began. */
export interface Plan {
  readonly steps: readonly PlannedStep[];
  /** Every tool that the skill declares or depends on. */
  readonly tools: readonly string[];
}

export interface Note {
  readonly kind: "done" | "back" | "ruled-out";
  /** The step that was done, gone back to, or under way. */
  readonly step: number;
  readonly text: string;
  readonly at: number;
}

/** One passage through one version of a skill. */
export interface Run {
  readonly id: string;
  /** The skill's key. */
  readonly skill: string;
  readonly name: string;
  readonly version: string;
  readonly task: string;
  readonly session?: string;
  /** The project folder in which it began. */
  readonly project: string;
  readonly actor: string;
  readonly status: RunStatus;
  readonly failure?: string;
  readonly plan: Plan;
  /** The step to do next, from 1. One past the last when all are done. */
  readonly step: number;
  /** Oldest first. Going back removes none. */
  readonly notes: readonly Note[];
  readonly revision: number;
  readonly startedAt: number;
  readonly updatedAt: number;
}

/** How a task went. With neither field, the outcome stays unknown. */
export interface Verdict {
  readonly success?: boolean;
  /** What went wrong. It implies no success. */
  readonly failure?: string;
}

/** Undefined once every step is done. */
export function currentStep(run: Run): PlannedStep | undefined {
  return run.plan.steps[run.step - 1];
}

/** The note that stands for a step that is done. */
export function noteOn(run: Run, step: number): Note | undefined {
  return step < run.step ? run.notes.findLast((note) => note.kind === "done" && note.step === step) : undefined;
}
