import { conflict, invalid, RepertoireError } from "../base/errors.js";
import type { Message } from "../base/messages/message.js";
import { redact, redactWithin } from "../base/redact.js";
import type { Settings } from "../base/settings/settings.js";
import type { Action } from "../records/task.js";
import { messages } from "./messages.js";
import { currentStep, type Note, noteOn, type Run, type Verdict } from "./run.js";

export interface Change {
  readonly fields: Partial<Pick<Run, "step" | "notes" | "status" | "failure">>;
  /** How the change shows among the actions of the run's task. */
  readonly actions?: readonly Action[];
}

/** Says how a run changes. Undefined means that it has changed so already, which makes a retry harmless. */
export type Transition = (run: Run, limits: NoteLimits) => Change | undefined;

type NoteLimits = Pick<Settings, "maxNoteCharacters" | "maxRunNotes">;

export function afterChange(run: Run, { fields }: Change): Run {
  return { ...run, ...fields, revision: run.revision + 1, updatedAt: Date.now() };
}

/** Records a step as done. With `step`, only if the run is at that step. */
export function advance({ step, note = "" }: { readonly step?: number; readonly note?: string }): Transition {
  return (run, limits) => {
    const text = cleanNote(note, limits);
    if (step !== undefined && noteOn(run, step)?.text === text) return undefined;
    requireActive(run);
    if (step !== undefined && step !== run.step) {
      throw new WrongStepError(run, (step < run.step ? messages.stepDone : messages.stepAhead)({ step }));
    }
    const done = currentStep(run);
    if (!done) throw new WrongStepError(run);
    return {
      fields: { step: run.step + 1, notes: withNote(run, { kind: "done", step: run.step, text }, limits) },
      actions: [{ name: done.title, input: `step ${done.number}`, result: text }],
    };
  };
}

/** Reopens an earlier step, by default the one before, and every step after it. */
export function goBack({ step, note = "" }: { readonly step?: number; readonly note?: string }): Transition {
  return (run, limits) => {
    const text = cleanNote(note, limits);
    requireActive(run);
    const target = step ?? run.step - 1;
    if (target === run.step) return undefined;
    if (target < 1 || target > run.step) {
      throw new WrongStepError(run, messages.notBack());
    }
    return {
      fields: { step: target, notes: withNote(run, { kind: "back", step: target, text }, limits) },
      actions: [{ name: "go back", input: `from step ${run.step} to step ${target}`, result: text }],
    };
  };
}

/** Remembers an approach that does not work, so that nobody tries it again after an interruption. */
export function ruleOut(branch: string): Transition {
  return (run, limits) => {
    const text = cleanNote(branch, limits);
    if (!text) throw invalid(messages.nothingRuledOut());
    if (run.notes.some((note) => note.kind === "ruled-out" && note.text === text)) return undefined;
    requireActive(run);
    return {
      fields: { notes: withNote(run, { kind: "ruled-out", step: run.step, text }, limits) },
      actions: [{ name: "rule out", input: text }],
    };
  };
}

export function finish({ success, failure }: Verdict): Transition {
  return (run, limits) => {
    if (success && failure) throw invalid(messages.twoVerdicts());
    const status = success ? "succeeded" : success === false || failure !== undefined ? "failed" : "closed";
    if (run.status === status) return undefined;
    requireActive(run);
    return { fields: { status, failure: failure ? redactWithin(failure, limits.maxNoteCharacters) : undefined } };
  };
}

/** Two transitions as one change, so that nothing can come between them. */
export function both(first: Transition, second: Transition): Transition {
  return (run, limits) => {
    const one = first(run, limits);
    const other = second({ ...run, ...one?.fields }, limits);
    if (!one || !other) return one ?? other;
    return { fields: { ...one.fields, ...other.fields }, actions: [...(one.actions ?? []), ...(other.actions ?? [])] };
  };
}

/** The run is at another step than a transition needs. */
class WrongStepError extends RepertoireError {
  override readonly name = "WrongStepError";
  /** The step that the run is at. */
  readonly step: number;

  constructor(run: Run, why?: Message) {
    const step = currentStep(run);
    const position = step
      ? messages.atStep({ step: step.number, total: run.plan.steps.length, title: step.title })
      : messages.allDone();
    super("conflict", why ? messages.wrongStep({ why, position }) : position);
    this.step = run.step;
  }
}

function requireActive({ id, status }: Run): void {
  if (status !== "active") throw conflict(messages.ended({ run: id, status }));
}

function cleanNote(text: string, { maxNoteCharacters }: NoteLimits): string {
  if (text.length <= maxNoteCharacters) return redact(text.trim());
  throw invalid(messages.longNote({ setting: "maxNoteCharacters", limit: maxNoteCharacters }));
}

function withNote(run: Run, note: Omit<Note, "at">, { maxRunNotes }: NoteLimits): Note[] {
  if (run.notes.length < maxRunNotes) return [...run.notes, { ...note, at: Date.now() }];
  throw conflict(messages.manyNotes({ setting: "maxRunNotes", limit: maxRunNotes }));
}
