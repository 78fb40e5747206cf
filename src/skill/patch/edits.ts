import { RepertoireError } from "../../base/errors.js";
import type { Message } from "../../base/messages/message.js";
import type { Span } from "../skill.js";

/** A patch that does not fit the skill. The message is also what a model is told. */
export class PatchError extends RepertoireError {
  override readonly name = "PatchError";

  constructor(text: Message) {
    super("invalid", text);
  }
}

export interface Edit extends Span {
  readonly text: string;
}

/** Makes edits that do not overlap. Every other character stays. */
export function edited(source: string, edits: readonly Edit[]): string {
  let result = "";
  let done = 0;
  for (const { start, end, text } of edits.toSorted((one, other) => one.start - other.start)) {
    result += source.slice(done, start) + text;
    done = end;
  }
  return result + source.slice(done);
}

export const insertion = (at: number, text: string): Edit => ({ start: at, end: at, text });

/** The line end in use around `at`. */
export function newlineAt(text: string, at: number): string {
  return /\r\n?|\n/.exec(text.slice(at))?.[0] ?? /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

export function lineStart(text: string, at: number): number {
  return at === 0 ? 0 : Math.max(text.lastIndexOf("\n", at - 1), text.lastIndexOf("\r", at - 1)) + 1;
}

/** The end of the last line that has something on it before `at`, with the spaces that it ends in. */
export function lastLineEnd(text: string, at: number): number {
  const end = text.slice(0, at).trimEnd().length;
  return end + /^[^\S\r\n]*/.exec(text.slice(end))![0].length;
}

export const linesOf = (text: string): string[] => text.trim().split(/\r\n?|\n/);
