import { fromRow } from "../base/store/rows.js";
import { atomically, renewStamp, type Store, upsert } from "../base/store/store.js";

/** A person's word on what a request should load. With neither list filled, no skill should. */
export interface Mark {
  readonly id: string;
  /** The request, without its secrets. */
  readonly query: string;
  /** The names of the skills that should load, and no others. */
  readonly expected: readonly string[];
  /** The names of skills that should not. */
  readonly not: readonly string[];
  readonly at: number;
  readonly actor: string;
}

export interface StoredMark extends Mark {
  /** By name. A skill that has been renamed is known by its description. */
  readonly descriptions: Readonly<Record<string, string>>;
}

export const isNone = ({ expected, not }: Pick<Mark, "expected" | "not">): boolean =>
  expected.length + not.length === 0;

/** Newest first. */
export async function findMarks(store: Store): Promise<StoredMark[]> {
  const rows = await store.selectFrom("request_marks").selectAll().orderBy("at", "desc").execute();
  return rows.map((row) => fromRow("request_marks", row));
}

/** Removes some marks, and then saves others, each in place of any with its id. */
export function replaceMarks(store: Store, removed: readonly Mark[], saved: readonly StoredMark[]): Promise<void> {
  return atomically(store, async (transaction) => {
    await renewStamp(transaction, "teaching");
    for (const { id } of removed) await transaction.deleteFrom("request_marks").where("id", "=", id).execute();
    await upsert(transaction, "request_marks", "id", saved);
  });
}

/** Runs `work` on the marks as they stand, in a transaction for which other writers wait. */
export function withMarks<Result>(
  store: Store,
  work: (marks: StoredMark[], transaction: Store) => Promise<Result>,
): Promise<Result> {
  return atomically(store, async (transaction) => {
    await renewStamp(transaction, "teaching");
    return work(await findMarks(transaction), transaction);
  });
}

/** Calls each marked skill by the name that `nameOf` gives. */
export async function renameInMarks(store: Store, nameOf: (name: string, mark: StoredMark) => string): Promise<void> {
  const renamed = (await findMarks(store)).flatMap((mark) => {
    const now = (name: string): string => nameOf(name, mark);
    if ([...mark.expected, ...mark.not].every((name) => now(name) === name)) return [];
    const descriptions = Object.fromEntries(Object.entries(mark.descriptions).map(([name, text]) => [now(name), text]));
    return { ...mark, expected: mark.expected.map(now), not: mark.not.map(now), descriptions };
  });
  if (renamed.length > 0) await replaceMarks(store, [], renamed);
}
