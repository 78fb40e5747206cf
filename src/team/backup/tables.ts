import { sql } from "kysely";
import { engineOf } from "../../base/store/engine.js";
import type { AnyRow, Store } from "../../base/store/store.js";
import { columnsOf, type TableName, tableOf, tables } from "../../base/store/tables.js";

/** The tables that a backup holds, each after those that it refers to. */
export const backedUpTables = (Object.keys(tables) as TableName[]).filter((name) => tableOf(name).backedUp !== false);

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
export async function* pagesOf(snapshot: Store, table: TableName): AsyncGenerator<AnyRow[]> {
  const onPostgres = engineOf(snapshot) === "postgres";
  if (onPostgres) await sql`declare pages no scroll cursor for select * from ${sql.id(table)}`.execute(snapshot);
  for (let [size, after] = [1, -1]; ; ) {
    const page = onPostgres
      ? sql<AnyRow>`fetch ${sql.lit(size)} from pages`
      : sql<AnyRow>`select rowid as _place, * from ${sql.id(table)} where rowid > ${after} order by rowid limit ${sql.lit(size)}`;
    const { rows } = await page.execute(snapshot);
    if (rows.length === 0) break;
    after = Number(rows.at(-1)!._place);
    const written = rows.map(({ _place, ...row }) =>
      withBytesAs(table, row, (value: Uint8Array) => Buffer.from(value).toString("base64")),
    );
    yield written;
    const bytes = written.flatMap(Object.values).reduce((sum: number, value) => sum + String(value).length, 1);
    size = Math.max(1, Math.min(size * 2, MOST_ROWS, Math.floor((rows.length * PAGE_BYTES) / bytes)));
  }
  if (onPostgres) await sql`close pages`.execute(snapshot);
}

/** The row that `pagesOf` read. */
export const storedRow = (table: TableName, row: AnyRow): AnyRow =>
  withBytesAs(table, row, (value: string) => Buffer.from(value, "base64"));

function withBytesAs(table: TableName, row: AnyRow, convert: (value: never) => unknown): AnyRow {
  const filled = columnsOf(table).filter(([name, { kind }]) => kind === "bytes" && row[name]);
  return { ...row, ...Object.fromEntries(filled.map(([name]) => [name, convert(row[name] as never)])) } as AnyRow;
}

/** PostgreSQL does not count on from rows that came with their own numbers. */
export async function advanceSequences(store: Store): Promise<void> {
  if (engineOf(store) !== "postgres") return;
  for (const table of backedUpTables) {
    for (const [name] of columnsOf(table).filter(([, { kind }]) => kind === "sequence")) {
      const sequence = sql`pg_get_serial_sequence(${table}, ${name})`;
      await sql`select setval(${sequence}, max(${sql.id(name)})) from ${sql.id(table)}`.execute(store);
    }
  }
}
