import type { Selectable } from "kysely";
import type { Text } from "../base/messages/message.js";
import { fromStored, toStored } from "../base/messages/stored.js";
import { fromRow, toRow } from "../base/store/rows.js";
import type { Store, Tables } from "../base/store/store.js";
import { atomically } from "../base/store/store.js";
import type { Layout } from "./layout.js";

export interface NewChange {
  readonly kind: Tables["changes"]["kind"];
  /** The skill's key. */
  readonly skill: string;
  readonly folder: string;
  /** The version that the folder must hold now; null if it must hold no skill. */
  readonly from: string | null;
  /** A stored version; null takes the skill out of the library. */
  readonly to: string | null;
  /** Whether no person wrote or edited the skill. */
  readonly machineMade: boolean;
  readonly reason: Text;
  readonly proposal?: string;
}

export interface Change extends NewChange {
  readonly seq: number;
  readonly at: number;
  readonly actor: string;
}

export type ChangeRow = Selectable<Tables["changes"]>;

export interface ChangeFilter {
  readonly skill?: string | readonly string[];
  readonly afterSeq?: number;
  readonly limit?: number;
}

/** Newest first. */
export async function findChanges(store: Store, filter: ChangeFilter = {}): Promise<Change[]> {
  return (await rowsOf(store, filter)).map(changeFromRow);
}

export function rowsOf(store: Store, { skill, afterSeq, limit }: ChangeFilter): Promise<ChangeRow[]> {
  let query = store.selectFrom("changes").selectAll().orderBy("seq", "desc");
  if (skill !== undefined) query = query.where("skill", "in", [skill].flat());
  if (afterSeq !== undefined) query = query.where("seq", ">", afterSeq);
  if (limit !== undefined) query = query.limit(limit);
  return query.execute();
}

/** `unwrittenBy` is the home that has yet to write the files, if one has. */
export function logChanges(
  transaction: Store,
  changes: readonly NewChange[],
  by: { readonly actor: string; readonly unwrittenBy?: string; readonly layout?: Layout },
): Promise<ChangeRow[]> {
  const rows = changes.map(({ from, to, reason, ...same }) =>
    toRow("changes", { ...same, ...by, at: Date.now(), fromVersion: from, toVersion: to, reason: toStored(reason) }),
  );
  return transaction.insertInto("changes").values(rows).returningAll().execute();
}

export function changeFromRow(row: ChangeRow): Change {
  const { fromVersion: from, toVersion: to, unwrittenBy, layout, ...same } = fromRow("changes", row);
  return { ...same, from, to, reason: fromStored(same.reason) };
}

/** Runs `work` in a transaction, while every other process that wants this skill, or one of these, waits. */
export function withSkillLock<Result>(
  store: Store,
  skills: string | readonly string[],
  work: (transaction: Store) => Promise<Result>,
): Promise<Result> {
  return atomically(store, async (transaction) => {
    await transaction
      .insertInto("skill_marks")
      .values(
        [skills]
          .flat()
          .sort()
          .map((skill) => ({ skill, pinned: 0, locked_at: Date.now() })),
      )
      .onConflict((clash) => clash.column("skill").doUpdateSet({ locked_at: Date.now() }))
      .execute();
    return work(transaction);
  });
}
