import { type RawBuilder, sql } from "kysely";
import { batchesOf } from "../base/collections.js";
import type { Store } from "../base/store/store.js";
import { columnsOf, type TableName } from "../base/store/tables.js";

/** Which stored text is meant: what meets every condition that is given. */
export interface Scope {
  readonly before?: number;
  /** For tasks and requests, stands in for `before`. */
  readonly storedUpTo?: { readonly tasks: number; readonly requests: number };
  readonly session?: string;
  /** A skill's key. */
  readonly skill?: string;
  readonly matching?: string;
}

type Condition = RawBuilder<boolean>;

/** How a table meets each condition. A table with no such column has nothing that does. */
interface Columns {
  readonly time?: string;
  /** The last `seq` in the scope, in place of its time. */
  readonly stored?: number;
  readonly session?: string;
  readonly skill?: string | ((key: string) => Condition);
}

const NEVER = sql<boolean>`1 = 0`;

const textColumns = (table: TableName): string[] =>
  columnsOf(table).flatMap(([name, { userText }]) => (userText ? name : []));

/** The scope as a condition on a table, or on several that are joined. */
export function within(scope: Scope, tables: readonly TableName[], columns: Columns = {}): Condition {
  const { before, session, skill, matching } = scope;
  const equals = (column: string | undefined, value: string): Condition =>
    column ? sql`${sql.ref(column)} = ${value}` : NEVER;
  const conditions: Condition[] = [sql`1 = 1`];
  if (columns.stored !== undefined) conditions.push(sql`seq <= ${columns.stored}`);
  else if (before !== undefined) conditions.push(sql`${sql.ref(columns.time ?? "at")} < ${before}`);
  if (session !== undefined) conditions.push(equals(columns.session, session));
  if (skill !== undefined) {
    conditions.push(typeof columns.skill === "function" ? columns.skill(skill) : equals(columns.skill, skill));
  }
  if (matching !== undefined) conditions.push(contains(tables.flatMap(textColumns), matching));
  return sql`(${sql.join(conditions, sql` and `)})`;
}

/** A text as it stands by itself, inside JSON, and inside JSON that is quoted in JSON. */
export function spellingsOf(text: string): string[] {
  const quoted = (inner: string): string => JSON.stringify(inner).slice(1, -1);
  return [...new Set([text, quoted(text), quoted(quoted(text))])];
}

function contains(columns: readonly string[], text: string): Condition {
  const patterns = spellingsOf(text).map((spelling) => `%${spelling.replace(/[!%_]/g, "!$&")}%`);
  const tests = columns.flatMap((column) =>
    patterns.map((pattern) => sql`lower(${sql.ref(column)}) like lower(${pattern}) escape '!'`),
  );
  return sql`(${sql.join(tests, sql` or `)})`;
}

/** The ids of the tasks in a scope that still have their text. */
export async function tasksWithin(store: Store, scope: Scope): Promise<string[]> {
  const condition = within(scope, ["tasks"], {
    stored: scope.storedUpTo?.tasks,
    session: "session",
    skill: (key) =>
      sql`id in (select task_id from task_skills where skill = ${key} union select task_id from correction_skills where skill = ${key})`,
  });
  const rows = await store.selectFrom("tasks").select("id").where("task", "!=", "").where(condition).execute();
  return rows.map(({ id }) => id);
}

export async function requestsWithin(store: Store, scope: Scope): Promise<string[]> {
  const condition = within(scope, ["requests"], {
    stored: scope.storedUpTo?.requests,
    session: "session",
    skill: (key) => sql`id in (select request_id from request_skills where skill = ${key})`,
  });
  const rows = await store.selectFrom("requests").select("id").where("request", "!=", "").where(condition).execute();
  return rows.map(({ id }) => id);
}

/** Empties every column of these rows that can quote a user. */
export async function blankText(store: Store, table: "tasks" | "requests", ids: readonly string[]): Promise<void> {
  const blanks = columnsOf(table)
    .filter(([, { userText }]) => userText)
    .map(([name, { kind, absent }]) => [name, absent ? null : kind === "json" ? "[]" : ""]);
  for (const batch of batchesOf(ids)) {
    await store.updateTable(table).set(Object.fromEntries(blanks)).where("id", "in", batch).execute();
  }
}
