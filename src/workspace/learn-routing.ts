import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { sql } from "kysely";
import { contentHash } from "../base/hash.js";
import type { Settings } from "../base/settings/settings.js";
import type { Store } from "../base/store/store.js";
import { experienceIndexFile } from "../load/feedback/experience.js";
import { type Note, type Notebook, readNotebook, writeNotebook } from "../load/feedback/notes.js";
import { promotedAfter } from "../load/feedback/promotion.js";
import { notesOf, type Told } from "../load/feedback/task-notes.js";
import { countWork } from "../load/standing-offers.js";
import { requestVectorsFolder } from "../load/vectors/corpus.js";
import { VectorStore } from "../load/vectors/vector-store.js";
import type { Task } from "../records/task.js";
import type { Workspace } from "./workspace.js";

const TEXT_READ = 4_000;
/** How far back a rebuild reads, in multiples of what it keeps. */
const READ_BACK = 3;
/** Tasks that teach nothing are passed over for good once there are this many. */
const MOST_REREAD = 2_000;

/** By home: the tasks that wait for the next pass. */
const waiting = new Map<string, { readonly batches: (readonly Task[])[]; readonly done: Promise<void> }>();

/** Notes for the router how these tasks went. A task that is saved again replaces what was noted of it. */
export function learnRouting(workspace: Workspace, tasks: readonly Task[]): Promise<void> {
  let pass = waiting.get(workspace.home);
  if (!pass) {
    // A pass rewrites all notes, so calls that arrive together share one.
    const batches: (readonly Task[])[] = [];
    const done = setImmediate().then(() => {
      waiting.delete(workspace.home);
      return learn(workspace, batches.flat());
    });
    pass = { batches, done };
    waiting.set(workspace.home, pass);
  }
  pass.batches.push(tasks);
  return pass.done;
}

async function learn(workspace: Workspace, tasks: readonly Task[]): Promise<void> {
  const { home, settings } = workspace;
  countWork(workspace, tasks);
  const store = await workspace.store();
  // Reading from the store as well mends what a lost file, or another process writing at the same time, left out.
  const { seq, told } = await readSince(store, readNotebook(home)?.seq ?? 0, settings);
  const before = readNotebook(home) ?? { seq: 0, notes: [], promoted: [] };
  const latest = new Map([...told, ...tasks].map((task) => [task.id, task]));
  const added = [...latest.values()].reverse().flatMap(notesOf);
  const kept = before.notes.filter(({ id }) => !latest.has(id));
  if (added.length === 0 && kept.length === before.notes.length && seq - before.seq < MOST_REREAD) return;
  save(workspace, seq, [...added, ...kept], before.promoted);
}

/** Makes the notes anew from the store, and erases what was derived from requests that it no longer holds. */
export async function relearnRouting(workspace: Workspace): Promise<void> {
  const { home, settings, notice } = workspace;
  const { seq, told } = await readSince(await workspace.store(), 0, settings);
  const before = readNotebook(home);
  if (!before && told.length === 0) return;
  const { notes } = save(workspace, seq, told.reverse().flatMap(notesOf), before?.promoted ?? []);
  rmSync(experienceIndexFile(home), { force: true });
  const folder = requestVectorsFolder(home);
  const inUse = new Set(notes.map(({ text }) => contentHash(text)));
  for (const model of existsSync(folder) ? readdirSync(folder) : []) {
    new VectorStore(join(folder, model), notice).compact(inUse, 0);
  }
}

function save({ home, settings, notice }: Workspace, seq: number, all: Note[], promoted: readonly string[]): Notebook {
  all.sort((one, other) => other.at - one.at);
  const notes = bounded(all, settings);
  const notebook = { seq, notes, promoted: promotedAfter(all, promoted, settings) };
  writeNotebook(home, notebook, notice);
  return notebook;
}

/** Keeps the newest notes of each skill. Where there are still too many, the skills with most lose their oldest. */
function bounded(notes: readonly Note[], { feedbackPerSkill, feedbackTotal }: Settings): Note[] {
  const counts = new Map<string, number>();
  const ranked = notes.map((note, place) => {
    const rank = note.kind === "mark" ? 0 : (counts.get(note.skill) ?? 0);
    if (note.kind !== "mark") counts.set(note.skill, rank + 1);
    return { place, rank };
  });
  return ranked
    .filter(({ rank }) => rank < feedbackPerSkill)
    .sort((one, other) => one.rank - other.rank)
    .slice(0, feedbackTotal)
    .sort((one, other) => one.place - other.place)
    .map(({ place }) => notes[place]!);
}

/** The latest tasks after `after` that have an outcome, in the order saved; and the last `seq` of all. */
async function readSince(store: Store, after: number, settings: Settings): Promise<{ seq: number; told: Told[] }> {
  const last = await store
    .selectFrom("tasks")
    .select(({ fn }) => fn.max("seq").as("seq"))
    .executeTakeFirst();
  const rows = await store
    .selectFrom("tasks")
    .select(["id", "at", "skills", "outcome", "outcome_inferred", "completion", "source"])
    .select(sql<string>`substr(task, 1, ${sql.lit(TEXT_READ)})`.as("task"))
    .where("seq", ">", after)
    .where(sql<boolean>`outcome <> 'unknown' and environmental = 0`)
    .orderBy("seq", "desc")
    .limit(READ_BACK * settings.feedbackTotal)
    .execute();
  const told = rows.reverse().map((row) => ({
    ...row,
    skills: JSON.parse(row.skills),
    outcomeInferred: row.outcome_inferred === 1,
    completion: row.completion ?? undefined,
  }));
  return { seq: Number(last?.seq ?? 0), told };
}
