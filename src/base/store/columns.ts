import type { Generated } from "kysely";

/** SQL is written once for SQLite and PostgreSQL, so a column holds text, a number or bytes. Times are milliseconds. */
export interface Column<Stored = unknown, Value = Stored> {
  readonly kind: "text" | "number" | "sequence" | "flag" | "json" | "bytes";
  /** What SQL's null is in a record, if the column can be null. */
  readonly absent?: "null" | "undefined";
  /** It can quote a user, so `forget` has to reach it. */
  readonly userText?: true;
  /** Never set: the column's type in a row, and in a record. */
  readonly types?: readonly [Stored, Value];
}

export const text: Column<string> = { kind: "text" };
export const number: Column<number> = { kind: "number" };
/** A primary key that the database counts up, so that a reader can go on from where it stopped. */
export const sequence: Column<Generated<number>, number> = { kind: "sequence" };
/** Stored as 0 or 1. */
export const flag: Column<number, boolean> = { kind: "flag" };
/** Stored as text. Its type is that of the record's field, which a later layer defines. */
export const json: Column<string, ReturnType<typeof JSON.parse>> = { kind: "json" };
/** SQL cannot search it, and a backup holds it in base64. */
export const bytes: Column<Uint8Array> = { kind: "bytes" };

export const oneOf = <Value extends string>(): Column<Value> => ({ kind: "text" });

export function optional<Stored, Value>(column: Column<Stored, Value>): Column<Stored | null, Value | undefined> {
  return { ...column, absent: "undefined" };
}

export function nullable<Stored, Value>(column: Column<Stored, Value>): Column<Stored | null, Value | null> {
  return { ...column, absent: "null" };
}

export function userText<Stored, Value>(column: Column<Stored, Value>): Column<Stored, Value> {
  return { ...column, userText: true };
}
