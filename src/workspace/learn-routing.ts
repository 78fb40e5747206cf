import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { contentHash } from "../base/hash.js";
import type { Settings } from "../base/settings/settings.js";
import { hasDatabase } from "../base/store/database-file.js";
import { readStamp, type Store } from "../base/store/store.js";
import { experienceIndexFile } from "../load/feedback/experience.js";
import { type Note, type Notebook, readNotebook, writeNotebook } from "../load/feedback/notes.js";
import { promotedAfter } from "../load/feedback/promotion.js";
import { notesOf } from "../load/feedback/task-notes.js";
import { countWork } from "../load/standing-offers.js";
import { requestVectorsFolder } from "../load/vectors/corpus.js";
import { VectorStore } from "../load/vectors/vector-store.js";
import { renameInMarks } from "../records/marks.js";
import type { Task } from "../records/task.js";
import { lastSeq, outcomesAfter } from "../records/tasks.js";
import { renamedIn, teachingInNotebook, writeReceipt } from "./keep-taught.js";
import { isTaught, readTaught, type Teaching } from "./taught-notes.js";
import type { Workspace } from "./workspace.js";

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

/** Gives the router the marks and examples as they now are, and lets marks follow the skills that were renamed. */
export async function learnTeaching(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  await renameInMarks(store, (name, { descriptions }) => renamedIn(snapshot, descriptions).get(name) ?? name);
  await learnRouting({ ...workspace, store: async () => store }, []);
}

interface Learned extends Notebook {
  readonly teaching: Teaching;
}

const NOTHING: Learned = { seq: 0, notes: [], promoted: [], teaching: { stamp: "", descriptions: {} } };

/** Format 1 wrote notes of another shape, and no `teaching`. */
function learnedIn(home: string): Learned {
  const notebook = readNotebook(home);
  return notebook && "teaching" in notebook ? (notebook as Learned) : NOTHING;
}

async function learn(workspace: Workspace, tasks: readonly Task[]): Promise<void> {
  const { home, settings } = workspace;
  countWork(workspace, tasks);
  const store = await workspace.store();
  // Reading from the store as well restores what a lost file, or another process writing at the same time, left out.
  const seq = await lastSeq(store);
  const told = await outcomesAfter(store, learnedIn(home).seq, READ_BACK * settings.feedbackTotal);
  const before = learnedIn(home);
  const latest = new Map([...told, ...tasks].map((task) => [task.id, task]));
  const added = [...latest.values()].reverse().flatMap(notesOf);
  const kept = before.notes.filter(({ id }) => !latest.has(id));
  const isSame = added.length === 0 && kept.length === before.notes.length && seq - before.seq < MOST_REREAD;
  if (!isSame || !teachingInNotebook(home)) save(workspace, { ...before, seq, notes: [...added, ...kept] });
  await followTeaching(workspace, store);
}

/** It looks again after writing, as it may have overwritten the newer marks of another process. */
async function followTeaching(workspace: Workspace, store: Store): Promise<void> {
  const { home } = workspace;
  for (let written = learnedIn(home).teaching; written.stamp !== (await readStamp(store, "teaching")); ) {
    const { teaching, notes } = await readTaught(store);
    const before = learnedIn(home);
    save(workspace, { ...before, teaching, notes: [...notes, ...before.notes.filter((note) => !isTaught(note))] });
    written = teaching;
  }
}

/** Makes the notes anew from the store, and erases what was derived from requests that it no longer holds. */
export async function relearnRouting(workspace: Workspace): Promise<void> {
  const { home, settings, notice } = workspace;
  const store = await workspace.store();
  const seq = await lastSeq(store);
  const told = await outcomesAfter(store, 0, READ_BACK * settings.feedbackTotal);
  const { teaching, notes } = await readTaught(store);
  const { promoted } = learnedIn(home);
  save(workspace, { seq, promoted, teaching, notes: [...notes, ...told.reverse().flatMap(notesOf)] });
  await followTeaching(workspace, store);
  rmSync(experienceIndexFile(home), { force: true });
  const folder = requestVectorsFolder(home);
  const inUse = new Set(learnedIn(home).notes.map(({ text }) => contentHash(text)));
  for (const model of existsSync(folder) ? readdirSync(folder) : []) {
    new VectorStore(join(folder, model), notice).compact(inUse, 0);
  }
}

/** Every mark is kept. Examples and outcomes are bounded apart, so that neither crowds the other out. */
function save(workspace: Workspace, learned: Learned): void {
  const { home, settings, notice } = workspace;
  const ofKind = (wanted: Note["kind"]): Note[] => learned.notes.filter(isTaught).filter(({ kind }) => kind === wanted);
  const outcomes = learned.notes.filter((note) => !isTaught(note)).sort((one, other) => other.at - one.at);
  const notes = [...ofKind("mark"), ...bounded(outcomes, settings), ...bounded(ofKind("example"), settings)];
  writeNotebook(home, { ...learned, notes, promoted: promotedAfter(outcomes, learned.promoted, settings) }, notice);
  writeReceipt(workspace, learned.teaching);
}

/** Keeps the newest notes of each skill. Where there are still too many, the skills with most lose their oldest. */
function bounded(notes: readonly Note[], { feedbackPerSkill, feedbackTotal }: Settings): Note[] {
  const counts = new Map<string, number>();
  const ranked = notes.map((note, place) => {
    const rank = counts.get(note.skill) ?? 0;
    counts.set(note.skill, rank + 1);
    return { place, rank };
  });
  return ranked
    .filter(({ rank }) => rank < feedbackPerSkill)
    .sort((one, other) => one.rank - other.rank)
    .slice(0, feedbackTotal)
    .sort((one, other) => one.place - other.place)
    .map(({ place }) => notes[place]!);
}

/** Brings every index up to date, the router's copy of recorded outcomes included. */
export async function updateIndex(workspace: Workspace): Promise<{ skills: number; unreadable: number }> {
  if (hasDatabase(workspace)) {
    const store = await workspace.store();

    await learnRouting({ ...workspace, store: async () => store }, []);
  }
  await workspace.router.index();
  const { size, diagnostics } = await workspace.catalog.current();
  return { skills: size, unreadable: diagnostics.filter(({ severity }) => severity === "error").length };
}
