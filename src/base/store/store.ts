import type { Kysely, SelectQueryBuilder } from "kysely";
import { batchesOf } from "../collections.js";
import { newId } from "../hash.js";
import { type NewRecord, type Tables, toRow } from "./rows.js";
import type { TableName } from "./tables.js";

export type { Tables };

/** SQLite or PostgreSQL, or a transaction on either. */
export type Store = Kysely<Tables>;

/** For code that treats all tables alike. */
export type AnyRow = Record<string, string | number | null>;

export const untyped = (store: Store): Kysely<Record<string, AnyRow>> => store as never;

/** Runs `work` in a transaction, or in the caller's if there is one. */
export function atomically<Result>(store: Store, work: (store: Store) => Promise<Result>): Promise<Result> {
  return store.isTransaction ? work(store) : store.transaction().execute(work);
}

/** Inserts the records whose keys are not there yet, and counts them. */
export async function insertNew<Name extends TableName>(
  store: Store,
  table: Name,
  records: readonly NewRecord<Name>[],
): Promise<number> {
  let inserted = 0;
  for (const batch of batchesOf(records)) {
    const { numInsertedOrUpdatedRows } = await untyped(store)
      .insertInto(table)
      .values(batch.map((record) => toRow(table, record) as AnyRow))
      .onConflict((clash) => clash.doNothing())
      .executeTakeFirstOrThrow();
    inserted += Number(numInsertedOrUpdatedRows);
  }
  return inserted;
}

/** Inserts each record, or puts it in place of the one with the same `key`. */
export async function upsert<Name extends TableName>(
  store: Store,
  table: Name,
  key: keyof Tables[Name] & string,
  records: readonly NewRecord<Name>[],
): Promise<void> {
  for (const batch of batchesOf(records)) {
    const rows = batch.map((record) => toRow(table, record) as AnyRow);
    const columns = Object.keys(rows[0]!);
    await untyped(store)
      .insertInto(table as string)
      .values(rows)
      .onConflict((clash) =>
        clash
          .column(key)
          .doUpdateSet(({ ref }) => Object.fromEntries(columns.map((name) => [name, ref(`excluded.${name}`)]))),
      )
      .execute();
  }
}

export async function countRows<Name extends TableName>(
  query: SelectQueryBuilder<Tables, Name, object>,
): Promise<number> {
  const counted = query.select(({ fn }) => fn.countAll<number>().as("count"));
  return (await counted.$castTo<{ count: number }>().executeTakeFirstOrThrow()).count;
}

/** `skills`: the shared library. `history`: tasks were erased or restored. `teaching`: marks and examples. */
type Subject = Tables["marks"]["subject"];

/** A text that changes whenever its subject does, so that other processes can notice with one small query. */
export async function readStamp(store: Store, subject: Subject): Promise<string> {
  const row = await store.selectFrom("marks").select("mark").where("subject", "=", subject).executeTakeFirst();
  return row?.mark ?? "none";
}

export function renewStamp(store: Store, subject: Subject): Promise<void> {
  return upsert(store, "marks", "subject", [{ subject, mark: newId() }]);
}
