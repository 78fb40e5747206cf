import { fromRow } from "../base/store/rows.js";
import { atomically, insertNew, renewStamp, type Store } from "../base/store/store.js";

/** Requests that were written for a skill. */
export interface Examples {
  readonly skill: string;
  /** They should load it. */
  readonly requests: readonly string[];
  /** They come close, and should not. */
  readonly near: readonly string[];
}

export interface StoredExamples extends Examples {
  /** The hash of the SKILL.md that they were written for. `skill` is its key. */
  readonly content: string;
  /** They were handed in, and so may quote a user. A model that `teach` asks sees only skills. */
  readonly given: boolean;
  readonly at: number;
}

/** Oldest first, for every content that a skill has had. */
export async function findExamples(store: Store): Promise<StoredExamples[]> {
  const rows = await store.selectFrom("examples").selectAll().orderBy("at").orderBy("skill").execute();
  return rows.map((row) => fromRow("examples", row));
}

/** The newest of each skill. An edited skill keeps them until it is taught again. */
export async function latestExamples(store: Store): Promise<StoredExamples[]> {
  return [...new Map((await findExamples(store)).map((examples) => [examples.skill, examples])).values()];
}

/** Each replaces those that were written for the same content. */
export function saveExamples(store: Store, all: readonly StoredExamples[]): Promise<void> {
  return atomically(store, async (transaction) => {
    await renewStamp(transaction, "teaching");
    for (const { skill, content } of all) {
      await transaction.deleteFrom("examples").where("skill", "=", skill).where("content", "=", content).execute();
    }
    await insertNew(transaction, "examples", all);
  });
}
