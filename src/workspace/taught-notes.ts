import { readStamp, type Store } from "../base/store/store.js";
import { type Note, noteText } from "../load/feedback/notes.js";
import { latestExamples, type StoredExamples } from "../records/examples.js";
import { findMarks, isNone, type Mark } from "../records/marks.js";
import { skillKey } from "../skill/skill.js";

/** Which state of the marks and examples some notes were made from. */
export interface Teaching {
  readonly stamp: string;
  /** Of the marked skills, by name. */
  readonly descriptions: Readonly<Record<string, string>>;
}

/** Whether a note is one that `readTaught` made, and not a task's. */
export const isTaught = ({ id }: Note): boolean => /^(?:mark|examples):/.test(id);

/** The marks, newest first, and the examples as the router's notes. None of them fades. */
export async function readTaught(store: Store): Promise<{ teaching: Teaching; notes: Note[] }> {
  // The stamp is read first: with marks newer than it, they are only read once more.
  const stamp = await readStamp(store, "teaching");
  const marks = await findMarks(store);
  const descriptions = Object.assign({}, ...marks.map(({ descriptions }) => descriptions).reverse());
  const notes = [...marks.flatMap(notesOfMark), ...(await latestExamples(store)).flatMap(notesOfExamples)];
  return { teaching: { stamp, descriptions }, notes };
}

function notesOfMark(mark: Mark): Note[] {
  const { id, query, expected, not } = mark;
  const note = { id: `mark:${id}`, kind: "mark", at: 0, text: noteText(query), weight: 1 } as const;
  if (isNone(mark)) return [{ ...note, skill: "", credit: 1 }];
  return [...expected, ...not].map((name) => ({
    ...note,
    skill: skillKey(name),
    credit: Number(expected.includes(name)),
  }));
}

function notesOfExamples({ skill, requests, near }: StoredExamples): Note[] {
  const note = { id: `examples:${skill}`, kind: "example", skill, at: 0, weight: 1 } as const;
  return [...requests, ...near].map((text, at) => ({
    ...note,
    text: noteText(text),
    credit: Number(at < requests.length),
  }));
}
