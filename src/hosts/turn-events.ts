import { MOST_NESTING, nestsDeeperThan } from "../base/json.js";
import { redact, redactWithin } from "../base/redact.js";
import { type Fields, fieldsOf, stringOf } from "./fields.js";
import { type SkillCall, skillsInCall } from "./skill-calls.js";

/** What happened in a conversation, in the same terms for every host, whether a hook saw it or a transcript tells it. */
export type TurnEvent = Readonly<
  /** `delegated`: a subagent works for this session. */
  | { kind: "session"; id: string; delegated: boolean }
  /** Where the agent works from here on. `revision`: the commit checked out there now, if the host tells it. */
  | { kind: "folder"; path: string; revision?: string }
  /** `rewound`: the user took it back. `id`: the turn's, where a hook has counted the prompt already. */
  | { kind: "prompt"; text: string; at?: number; rewound?: boolean; id?: string }
  | { kind: "reply" }
  | { kind: "skill"; skill: string; version?: string; inferred?: boolean }
  /** `open`: not taking it says nothing, as when the turn was cut short. */
  | { kind: "offer"; skill: string; open?: boolean }
  /** A hook gives a call with its result. In a transcript the result follows, under the same `id`. */
  | { kind: "call"; id?: string; name: string; input?: string; result?: string; failed?: boolean; skills?: SkillCall[] }
  | { kind: "result"; id: string; text: string; failed: boolean }
  /** What the user said in turning down a call or a plan. */
  | { kind: "refusal"; text: string }
  /** `denied`: by refusing a tool call. */
  | { kind: "interrupted"; denied?: boolean }
  | { kind: "error"; text: string }
>;

export interface RecordReader {
  /** No transcript format is a stable interface: a record that it does not know gives no events. */
  read(record: Fields): TurnEvent[];
  /** For a log whose later records change earlier ones, and which must so be read from its start. */
  replay?(): TurnEvent[];
}

export interface TranscriptFormat {
  recognises(record: Fields): boolean;
  open(path: string): RecordReader;
}

/** The characters kept of a call's input or result. A text of this length was probably cut. */
export const EXCERPT = 300;
const FAILURE_EXCERPT = 1_000;
/** More is redacted than is kept, so that a secret across the cut is still recognised. */
const HEAD = 800;
const FAILURE_HEAD = 40_000;

/** A copy, as a slice would keep all of a huge output in memory. */
const headOf = (text: string, length: number): string =>
  text.length > length ? Buffer.from(text.slice(0, length)).toString() : text;

const excerpt = (text: string): string => (text.length > EXCERPT ? redact(headOf(text, HEAD)).slice(0, EXCERPT) : text);

export function callEvent(id: unknown, tool: unknown, input: unknown): TurnEvent {
  const name = stringOf(tool) || "tool";
  const { command, cmd } = fieldsOf(input);
  const json = (): string => (nestsDeeperThan(input, MOST_NESTING) ? "" : (JSON.stringify(input) ?? ""));
  const text = stringOf(input) || stringOf(command ?? cmd) || json();
  return { kind: "call", id: stringOf(id), name, input: excerpt(text), skills: skillsInCall(name, input) };
}

export function resultEvent(id: unknown, output: string, failed: boolean): TurnEvent {
  const text = failed ? redactWithin(headOf(output, FAILURE_HEAD), FAILURE_EXCERPT) : excerpt(output);
  return { kind: "result", id: stringOf(id), text, failed };
}
