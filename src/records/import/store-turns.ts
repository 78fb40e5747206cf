import { redact } from "../../base/redact.js";
import type { Store } from "../../base/store/store.js";
import type { SkillCall } from "../../hosts/skill-calls.js";
import { recordKey } from "../../library/names.js";
import type { Recorder } from "../recorder.js";
import { corrected, turnsBefore } from "../sessions.js";
import type { NewTask, SkillUse, Task } from "../task.js";
import { findTasks } from "../tasks.js";
import type { Turn } from "../turns.js";

export interface HostTurn extends Turn {
  readonly host: string;
  /** Stands in where the transcript gives no times. */
  readonly fileTime: number;
}

export interface TurnCounts {
  /** Tasks that were not stored before. */
  tasks: number;
  /** Tasks that a hook or an earlier import had stored, and to which the transcript added. */
  updated: number;
  /** Tasks that were stored already, and stay as they are. */
  known: number;
  /** These four count what was found in new and updated tasks. */
  skillUses: number;
  /** Failed tool calls, and errors that ended a turn. */
  errors: number;
  interruptions: number;
  corrections: number;
}

type TimedTask = NewTask & Pick<Task, "id" | "at" | "skills" | "actions">;

const NO_PROMPT = "(unrecorded)";
const COMPARED_CHARACTERS = 200;

/** Stores what is new in the turns, and adds it to `counts`. */
export async function storeTurns(recorder: Recorder, read: readonly HostTurn[], counts: TurnCounts): Promise<void> {
  const store = await recorder.store();
  const snapshot = await recorder.catalog.current();
  const keyed = (call: SkillCall): SkillCall => ({
    ...call,
    skill: recordKey(snapshot, call.skill),
  });
  const turns = read.map((turn) => ({ ...turn, skills: turn.skills.map(keyed) }));
  const own = [...new Map(turns.filter(({ session }) => !session.delegated).map((turn) => [turn.id, turn])).values()];
  const stored = new Map((await findTasks(store, { ids: own.map(({ id }) => id) })).map((task) => [task.id, task]));
  const isCopy = await copyFinder(store, own);
  const told = await sessionsWithPrompts(store, own);
  const changed = own.flatMap((turn) => {
    const before = stored.get(turn.id);
    const isKnown = (): boolean => (turn.prompt ? isCopy(turn) : told.has(turn.session.id));
    const task = before ? merged(before, taskOf(turn)) : isKnown() ? undefined : taskOf(turn);
    counts[!task ? "known" : before ? "updated" : "tasks"]++;
    if (task) note(recorder, turn, task, counts);
    return task ?? [];
  });
  await recorder.record(changed);

  // A subagent's work is part of the turn that started it, which is also where a hook counts it.
  for (const turn of turns.filter(({ session, skills }) => session.delegated && skills.length > 0)) {
    const alone = { ...taskOf(turn), id: `${turn.id}:subagent` };
    const [before] = [...(await findTasks(store, { ids: [alone.id] })), ...(await turnsBefore(store, alone, 1))];
    const task = before ? merged(before, { ...before, skills: alone.skills }) : alone;
    if (!task) continue;
    counts[before ? "updated" : "tasks"]++;
    note(recorder, turn, task, counts);
    await recorder.record([task]);
  }
}

function taskOf(turn: HostTurn): TimedTask {
  const { id, host, session, prompt, actions, at = turn.fileTime } = turn;
  const skills = turn.skills.map(({ skill }) => ({ skill }));
  return { id, at, task: prompt || NO_PROMPT, skills, actions, source: host, session: session.id, ...outcomeOf(turn) };
}

/** A turn that merely ended has no known outcome. */
function outcomeOf({ correction, approved, ending }: Turn): Partial<Task> {
  if (correction) return corrected(correction);
  if (!ending) return approved ? { outcome: "success", outcomeInferred: true } : {};
  const failed = { outcome: "failure", outcomeInferred: true } as const;
  if (ending.kind === "error") return { ...failed, environmental: true, failure: ending.text || "The host failed." };
  return ending.denied
    ? { ...failed, environmental: true, failure: "The user denied permission for a tool call." }
    : { ...failed, environmental: false, failure: "The user interrupted the agent." };
}

/** The stored task with what the transcript adds; nothing if it adds nothing, or the task was forgotten. */
function merged(before: Task, read: TimedTask): TimedTask | undefined {
  if (before.task === "") return undefined;
  const seen = before.skills.filter(({ inferred }) => !inferred);
  const isNew = ({ skill }: SkillUse): boolean => !seen.some((use) => use.skill === skill);
  const added = read.skills.filter(isNew);
  const keepsOutcome = before.outcome !== "unknown" && (!before.outcomeInferred || before.correction !== undefined);
  const judged = keepsOutcome ? before : read;
  const actions = read.actions.length >= before.actions.length ? read.actions : before.actions;
  const results = (list: Task["actions"]): number => list.length + list.filter(({ result }) => result).length;
  const same =
    added.length === 0 &&
    (judged.outcome ?? "unknown") === before.outcome &&
    Boolean(judged.correction) === Boolean(before.correction) &&
    results(actions) === results(before.actions);
  return same ? undefined : { ...judged, at: before.at, task: before.task, actions, skills: [...seen, ...added] };
}

/** A forked or resumed session repeats earlier turns under a new session id, with their times. */
async function copyFinder(store: Store, turns: readonly HostTurn[]): Promise<(turn: HostTurn) => boolean> {
  const times = turns.flatMap(({ at }) => at ?? []);
  const rows = times.length
    ? await store.selectFrom("tasks").select(["source", "at", "task"]).where("at", "in", times).execute()
    : [];
  const mark = (host: string, at: number, text: string): string =>
    `${host} ${at} ${text.slice(0, COMPARED_CHARACTERS)}`;
  const met = new Set(rows.map(({ source, at, task }) => mark(source, at, task)));
  return ({ host, at, prompt }) => {
    if (at === undefined) return false;
    const own = mark(host, at, redact(prompt));
    const copy = met.has(own) || met.has(mark(host, at, ""));
    met.add(own);
    return copy;
  };
}

/** A headless run's output leaves out the prompt, and so cannot name the turn that a hook or the session's file gave. */
async function sessionsWithPrompts(store: Store, turns: readonly HostTurn[]): Promise<Set<string | null>> {
  const sessions = turns.filter(({ prompt }) => !prompt).map(({ session }) => session.id);
  if (sessions.length === 0) return new Set();
  const rows = await store
    .selectFrom("tasks")
    .select("session")
    .distinct()
    .where("session", "in", sessions)
    .where("task", "!=", NO_PROMPT)
    .execute();
  return new Set(rows.map(({ session }) => session));
}

function note(recorder: Recorder, turn: HostTurn, { id, at, task, session }: TimedTask, counts: TurnCounts): void {
  counts.skillUses += new Set(turn.skills.map(({ skill }) => skill)).size;
  counts.errors += turn.actions.filter(({ failed }) => failed).length + Number(turn.ending?.kind === "error");
  counts.interruptions += Number(turn.ending?.kind === "interrupted");
  counts.corrections += Number(turn.correction !== undefined);
  const loaded = turn.skills.filter(({ how }) => how !== "served").map(({ skill }) => skill);
  if (loaded.length > 0) {
    recorder.noteRequest({ id, at, request: task, loaded, candidates: [], source: turn.host, session });
  }
}
