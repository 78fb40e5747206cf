import { redact } from "../../base/redact.js";
import type { Store } from "../../base/store/store.js";
import { recordKey } from "../../library/names.js";
import { librariesOf } from "../../library/other-projects.js";
import type { Recorder } from "../recorder.js";
import { turnsBefore } from "../sessions.js";
import type { SkillUse, Task } from "../task.js";
import { findTasks } from "../tasks.js";
import { NO_PROMPT, type Turn, type TurnTask } from "../turns.js";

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

const COMPARED_CHARACTERS = 200;

/** Stores what is new in the turns, and adds it to `counts`. */
export async function storeTurns(recorder: Recorder, read: readonly Turn[], counts: TurnCounts): Promise<void> {
  const store = await recorder.store();
  const libraryIn = librariesOf(recorder);
  const turns: Turn[] = [];
  for (const turn of read) {
    // A transcript's names mean the skills of its own project.
    const snapshot = await libraryIn(turn.task.project);
    turns.push(withKeys(turn, (name) => recordKey(snapshot, name)));
  }
  const own = [...new Map(turns.filter(({ delegated }) => !delegated).map((turn) => [turn.task.id, turn])).values()];
  const stored = new Map((await findTasks(store, { ids: own.map(({ task }) => task.id) })).map((one) => [one.id, one]));
  const isKnown = await copyFinder(store, own);
  const changed = own.flatMap((turn) => {
    const before = stored.get(turn.task.id);
    const task = before ? merged(before, turn.task) : isKnown(turn) ? undefined : turn.task;
    counts[!task ? "known" : before ? "updated" : "tasks"]++;
    if (task) note(recorder, turn, task, counts);
    return task ?? [];
  });
  await recorder.record(changed);

  // A subagent's work is part of the turn that started it, which is also where a hook counts it.
  for (const turn of turns.filter(({ delegated, task }) => delegated && task.skills.length > 0)) {
    const alone = { ...turn.task, id: `${turn.task.id}:subagent` };
    const [before] = [...(await findTasks(store, { ids: [alone.id] })), ...(await turnsBefore(store, alone, 1))];
    const task = before ? merged(before, { ...before, skills: alone.skills }) : alone;
    if (!task) continue;
    counts[before ? "updated" : "tasks"]++;
    note(recorder, turn, task, counts);
    await recorder.record([task]);
  }
}

function withKeys(turn: Turn, keyOf: (name: string) => string): Turn {
  const skills = turn.task.skills.map(({ skill }) => ({ skill: keyOf(skill) }));
  const choices = Object.fromEntries(Object.entries(turn.task.choices ?? {}).map(([name, how]) => [keyOf(name), how]));
  return { ...turn, task: { ...turn.task, skills, choices }, loaded: turn.loaded.map(keyOf) };
}

/** The stored task with what the transcript adds; nothing if it adds nothing, or the task was forgotten. */
function merged(before: Task, read: TurnTask): TurnTask | undefined {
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
  // Only the hook knows what was offered.
  const choices = { ...before.choices, ...read.choices };
  const skills = [...seen, ...added];
  const { at, task, project = read.project, revision = read.revision } = before;
  return same ? undefined : { ...judged, at, task, project, revision, actions, skills, choices };
}

/** Finds the turns that are stored under another id. A fork repeats earlier turns, with their times, in a new session. */
async function copyFinder(store: Store, turns: readonly Turn[]): Promise<(turn: Turn) => boolean> {
  const times = turns.flatMap(({ task, timed }) => (timed ? task.at : []));
  const rows = times.length
    ? await store.selectFrom("tasks").select(["source", "at", "task"]).where("at", "in", times).execute()
    : [];
  const signature = (source: string, at: number, text: string): string =>
    `${source} ${at} ${text.slice(0, COMPARED_CHARACTERS)}`;
  const met = new Set(rows.map(({ source, at, task }) => signature(source, at, task)));
  const told = await sessionsWithPrompts(store, turns);
  return ({ task: { source, session, at, task }, timed }) => {
    if (task === NO_PROMPT) return told.has(session!);
    if (!timed) return false;
    const own = signature(source, at, redact(task));
    const copy = met.has(own) || met.has(signature(source, at, ""));
    met.add(own);
    return copy;
  };
}

/** A headless run's output leaves out the prompt, and so cannot name the turn that a hook or the session's file gave. */
async function sessionsWithPrompts(store: Store, turns: readonly Turn[]): Promise<Set<string | null>> {
  const sessions = turns.flatMap(({ task }) => (task.task === NO_PROMPT ? task.session! : []));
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

function note(recorder: Recorder, { task: read, ending, loaded }: Turn, stored: TurnTask, counts: TurnCounts): void {
  counts.skillUses += new Set(read.skills.map(({ skill }) => skill)).size;
  counts.errors += read.actions.filter(({ failed }) => failed).length + Number(ending?.kind === "error");
  counts.interruptions += Number(ending?.kind === "interrupted");
  counts.corrections += Number(read.correction !== undefined);
  const { id, at, task: request, source, session } = stored;
  if (loaded.length > 0) recorder.noteRequest({ id, at, request, loaded, candidates: [], source, session });
}
