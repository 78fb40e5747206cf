import { MOST_NESTING, nestsDeeperThan } from "../../base/json.js";
import { type SkillCall, skillsInCall } from "../skill-calls.js";

/** What happened in a conversation, in the same terms for every host. */
export type TranscriptEvent = Readonly<
  | { kind: "session"; id: string /** A subagent works for this session. */; delegated: boolean }
  | { kind: "prompt"; text: string; at?: number /** The user took it back. */; rewound?: boolean }
  | { kind: "reply" }
  | { kind: "skill"; name: string }
  | { kind: "call"; id: string; name: string; input: string; skills: readonly SkillCall[] }
  | { kind: "result"; id: string; text: string; failed: boolean }
  | { kind: "correction"; text: string }
  | { kind: "interrupted" /** By refusing a tool call. */; denied?: boolean }
  | { kind: "error"; text: string }
>;

export type Fields = Readonly<Record<string, unknown>>;

export interface RecordReader {
  /** No transcript format is a stable interface: a record that it does not know gives no events. */
  read(record: Fields): TranscriptEvent[];
  /** For a log whose later records change earlier ones, and which must so be read from its start. */
  replay?(): TranscriptEvent[];
}

export interface TranscriptFormat {
  readonly host: "claude" | "codex" | "gemini";
  recognises(record: Fields): boolean;
  open(): RecordReader;
}

const HEAD = 800;
const FAILURE_HEAD = 40_000;

export const fieldsOf = (value: unknown): Fields =>
  typeof value === "object" && value !== null ? (value as Fields) : {};

export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

export const stringOf = (value: unknown): string => (typeof value === "string" ? value : "");

export const timeOf = (value: unknown): number | undefined => Date.parse(stringOf(value)) || undefined;

/** The texts of a message's content, which is a string or a list of parts. */
export function textsOf(content: unknown): string[] {
  const parts: unknown[] = Array.isArray(content) ? content : [content];
  return parts.map((part) => stringOf(part) || stringOf(fieldsOf(part).text)).filter(Boolean);
}

/** A copy, as a slice would keep all of a huge output in memory. */
const headOf = (text: string, length: number): string =>
  text.length > length ? Buffer.from(text.slice(0, length)).toString() : text;

export function callEvent(id: unknown, tool: unknown, input: unknown): TranscriptEvent {
  const name = stringOf(tool) || "tool";
  const { command, cmd } = fieldsOf(input);
  const json = (): string => (nestsDeeperThan(input, MOST_NESTING) ? "" : (JSON.stringify(input) ?? ""));
  const text = stringOf(input) || stringOf(command ?? cmd) || json();
  return { kind: "call", id: stringOf(id), name, input: headOf(text, HEAD), skills: skillsInCall(name, input) };
}

export function resultEvent(id: unknown, text: string, failed: boolean): TranscriptEvent {
  return { kind: "result", id: stringOf(id), text: headOf(text, failed ? FAILURE_HEAD : HEAD), failed };
}
