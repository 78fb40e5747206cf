import { type Kysely, sql } from "kysely";
import { engineOf, tableNames } from "../../base/store/engine.js";
import type { Store } from "../../base/store/store.js";

export type Row = Record<string, string | number | null>;

/** A store whose tables are found as it runs, so that a new one is backed up without a word here. */
export type AnyTables = Kysely<Record<string, Row>>;

export const untyped = (store: Store): AnyTables => store as unknown as AnyTables;

/** They describe this database and what runs on it, and hold no records. The skills travel as a list of their own. */
const LEFT_OUT = new Set(["migrations", "marks", "workers", "shared_skills"]);

/** The tables that a backup holds, each after those that it refers to. */
export async function recordTables(store: Store): Promise<string[]> {
  const references =
    engineOf(store) === "postgres"
      ? sql<Reference>`select child.relname as child, parent.relname as parent from pg_constraint
          join pg_class child on child.oid = conrelid join pg_class parent on parent.oid = confrelid
          where connamespace = to_regnamespace(quote_ident(current_schema()))`
      : sql<Reference>`select child.name as child, key."table" as parent
          from sqlite_master child, pragma_foreign_key_list(child.name) key where child.type = 'table'`;
  const { rows } = await references.execute(store);
  const ordered = new Set<string>();
  const add = (table: string): void => {
    for (const { child, parent } of rows) if (child === table && parent !== table) add(parent);
    ordered.add(table);
  };
  for (const table of await tableNames(store)) add(table);
  return [...ordered].filter((table) => !LEFT_OUT.has(table));
}

interface Reference {
  readonly child: string;
  readonly parent: string;
}

/** Shows `work` the store as it is at one moment, and holds up no writer. */
export function inSnapshot<Result>(store: Store, work: (snapshot: Store) => Promise<Result>): Promise<Result> {
  return store.connection().execute(async (connection) => {
    const begin = engineOf(store) === "postgres" ? sql`begin isolation level repeatable read read only` : sql`begin`;
    await begin.execute(connection);
    try {
      return await work(connection);
    } finally {
      await sql`rollback`.execute(connection);
    }
  });
}

const PAGE_BYTES = 4_000_000;
const MOST_ROWS = 500;

/** Reads a table within `inSnapshot`, in pages that stay small whatever the size of its rows. */
export async function* pagesOf(snapshot: Store, table: string): AsyncGenerator<Row[]> {
  const onPostgres = engineOf(snapshot) === "postgres";
  if (onPostgres) await sql`declare pages no scroll cursor for select * from ${sql.id(table)}`.execute(snapshot);
  for (let [size, after] = [1, -1]; ; ) {
    const page = onPostgres
      ? sql<Row>`fetch ${sql.lit(size)} from pages`
      : sql<Row>`select rowid as _place, * from ${sql.id(table)} where rowid > ${after} order by rowid limit ${sql.lit(size)}`;
    const { rows } = await page.execute(snapshot);
    if (rows.length === 0) break;
    after = Number(rows.at(-1)!._place);
    yield rows.map(({ _place, ...row }) => row);
    const bytes = rows.flatMap(Object.values).reduce((sum: number, value) => sum + String(value).length, 1);
    size = Math.max(1, Math.min(size * 2, MOST_ROWS, Math.floor((rows.length * PAGE_BYTES) / bytes)));
  }
  if (onPostgres) await sql`close pages`.execute(snapshot);
}

/** PostgreSQL does not count on from rows that came with their own numbers. */
export async function advanceSequences(store: Store): Promise<void> {
  if (engineOf(store) !== "postgres") return;
  const { rows } = await sql<{ name: string; field: string }>`
    select table_name as name, column_name as field from information_schema.columns
    where table_schema = current_schema() and column_default like 'nextval(%'`.execute(store);
  for (const { name, field } of rows) {
    await sql`select setval(pg_get_serial_sequence(quote_ident(${name}), ${field}), max(${sql.id(field)}))
      from ${sql.id(name)}`.execute(store);
  }
}
