import type { Insertable, Selectable } from "kysely";
import { redact } from "../base/redact.js";
import type { Store, Tables } from "../base/store/store.js";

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
  readonly reason: string;
  readonly proposal?: string;
}

export interface Change extends NewChange {
  readonly seq: number;
  readonly at: number;
  readonly actor: string;
}

export interface ChangeFilter {
  readonly skill?: string | readonly string[];
  readonly afterSeq?: number;
  readonly limit?: number;
}

/** Newest first. */
export async function findChanges(store: Store, filter: ChangeFilter = {}): Promise<Change[]> {
  return (await rowsOf(store, filter)).map(changeFromRow);
}

export function rowsOf(
  store: Store,
  { skill, afterSeq, limit }: ChangeFilter,
): Promise<Selectable<Tables["changes"]>[]> {
  let query = store.selectFrom("changes").selectAll().orderBy("seq", "desc");
  if (skill !== undefined) query = query.where("skill", "in", [skill].flat());
  if (afterSeq !== undefined) query = query.where("seq", ">", afterSeq);
  if (limit !== undefined) query = query.limit(limit);
  return query.execute();
}

export function rowFor(
  { kind, skill, folder, from, to, machineMade, reason, proposal }: NewChange,
  actor: string,
  unwrittenBy: string | null,
): Insertable<Tables["changes"]> {
  return {
    at: Date.now(),
    kind,
    skill,
    folder,
    reason: redact(reason),
    proposal: proposal ?? null,
    actor,
    from_version: from,
    to_version: to,
    machine_made: Number(machineMade),
    unwritten_by: unwrittenBy,
  };
}

export function changeFromRow(row: Selectable<Tables["changes"]>): Change {
  const { seq, at, kind, skill, folder, reason, actor } = row;
  return {
    seq,
    at,
    kind,
    skill,
    folder,
    reason,
    actor,
    from: row.from_version,
    to: row.to_version,
    machineMade: row.machine_made === 1,
    proposal: row.proposal ?? undefined,
  };
}
