import type { Insertable, Selectable } from "kysely";
import type { Column } from "./columns.js";
import { columnsOf, type TableName, type tables } from "./tables.js";

// A row is what SQL sees. A record is the same in camel case, with its JSON parsed and its flags as booleans.

type Columns<Name extends TableName> = (typeof tables)[Name]["columns"];
type TypesOf<Of> = Of extends Column<infer Stored, infer Value> ? [Stored, Value] : never;
type CamelCase<Name> = Name extends `${infer Head}_${infer Rest}` ? `${Head}${Capitalize<CamelCase<Rest>>}` : Name;

export type Tables = { [Name in TableName]: { [Key in keyof Columns<Name>]: TypesOf<Columns<Name>[Key]>[0] } };

export type RecordOf<Name extends TableName> = {
  [Key in keyof Columns<Name> as CamelCase<Key>]: TypesOf<Columns<Name>[Key]>[1];
};

/** It may leave out what an inserted row may: a sequence number, and what can be null. */
export type NewRecord<Name extends TableName> = {
  [Key in keyof Insertable<Tables[Name]> as CamelCase<Key>]: TypesOf<Columns<Name>[Key & keyof Columns<Name>]>[1];
};

const fields = new Map<TableName, (Column & { name: string; field: string })[]>();

function fieldsOf(table: TableName): (Column & { name: string; field: string })[] {
  if (!fields.has(table)) {
    const camelCase = (name: string): string => name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    fields.set(
      table,
      columnsOf(table).map(([name, column]) => ({ ...column, name, field: camelCase(name) })),
    );
  }
  return fields.get(table)!;
}

/** Fields for which the table has no column are left out. */
export function toRow<Name extends TableName>(table: Name, record: NewRecord<Name>): Insertable<Tables[Name]> {
  const row: Record<string, unknown> = {};
  for (const { name, field, kind } of fieldsOf(table)) {
    const value = (record as Record<string, unknown>)[field] ?? null;
    if (kind !== "sequence") row[name] = kind === "json" && value !== null ? JSON.stringify(value) : storable(value);
  }
  return row as Insertable<Tables[Name]>;
}

export function fromRow<Name extends TableName>(table: Name, row: Selectable<Tables[Name]>): RecordOf<Name> {
  const record: Record<string, unknown> = {};
  for (const { name, field, kind, absent } of fieldsOf(table)) {
    const value = (row as Record<string, unknown>)[name];
    if (value === null) record[field] = absent === "null" ? null : undefined;
    else if (kind === "json") record[field] = JSON.parse(value as string);
    else record[field] = kind === "flag" ? value === 1 : value;
  }
  return record as RecordOf<Name>;
}

/** Neither database takes a NUL in text, and the SQLite driver aborts the process on a boolean. */
export function storable(value: unknown): unknown {
  if (typeof value === "string") return value.includes("\0") ? value.replaceAll("\0", "\uFFFD") : value;
  return typeof value === "boolean" ? Number(value) : (value ?? null);
}
