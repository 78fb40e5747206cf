import type { Message, Text } from "./messages/message.js";
import { wordedFields } from "./messages/worded.js";

/** `invalid`: the call was wrong. `not-found`: it named nothing. `conflict`: the state forbids it. `failed`: the rest. */
export type ErrorKind = "invalid" | "not-found" | "conflict" | "failed";

/** What an error is about, so that no program has to read its message. Each is set where it applies. */
export interface ErrorFacts {
  readonly skill?: string;
  /** The skill whose name is most like one that was not found. */
  readonly nearest?: string;
  readonly version?: string;
  /** The id of a proposal or a run, and the status that it has. */
  readonly proposal?: string;
  readonly run?: string;
  readonly status?: string;
  readonly path?: string;
  /** The setting whose limit was passed, and its value. */
  readonly setting?: string;
  readonly limit?: number;
}

/** A failure that the user can act on. Its message says what failed and what would work. */
export class RepertoireError extends Error {
  override readonly name: string = "RepertoireError";
  readonly kind: ErrorKind;
  /** What `message` says, in every language. */
  readonly text: Message;
  /** The code of `text`. */
  readonly code: string;
  /** The fields of `text`. */
  readonly facts: ErrorFacts & Readonly<Record<string, unknown>>;

  constructor(kind: ErrorKind, text: Message, options?: ErrorOptions) {
    super(text.en, options);
    this.kind = kind;
    this.text = text;
    this.code = text.code;
    this.facts = wordedFields(text);
  }
}

export const invalid = (text: Message, options?: ErrorOptions): RepertoireError =>
  new RepertoireError("invalid", text, options);
export const notFound = (text: Message, options?: ErrorOptions): RepertoireError =>
  new RepertoireError("not-found", text, options);
export const conflict = (text: Message, options?: ErrorOptions): RepertoireError =>
  new RepertoireError("conflict", text, options);
export const failed = (text: Message, options?: ErrorOptions): RepertoireError =>
  new RepertoireError("failed", text, options);

export function hasKind(error: unknown, kind: ErrorKind): error is RepertoireError {
  return error instanceof RepertoireError && error.kind === kind;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Like `messageOf`, for a person: one of our own errors keeps its languages. */
export function textOf(error: unknown): Text {
  return error instanceof RepertoireError ? error.text : messageOf(error);
}

/** The system's code for a failed call, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** For a result that can be done without: `otherwise` stands in if `work` throws. */
export function tryOr<Result, Fallback>(work: () => Result, otherwise: Fallback): Result | Fallback {
  try {
    return work();
  } catch {
    return otherwise;
  }
}
