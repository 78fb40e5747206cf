import { type RawBuilder, sql } from "kysely";
import { batchesOf } from "../base/collections.js";
import { engineOf } from "../base/store/engine.js";
import type { Store } from "../base/store/store.js";
import { columnsOf, type TableName } from "../base/store/tables.js";
import { unpackText } from "./packed-actions.js";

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
  columnsOf(table).flatMap(([name, { userText, kind }]) => (userText && kind !== "bytes" ? name : []));

/** The scope as a condition on a table, or on several that are joined. */
export function within(store: Store, scope: Scope, tables: readonly TableName[], columns: Columns = {}): Condition {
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
  if (matching !== undefined) conditions.push(contains(store, tables.flatMap(textColumns), matching));
  return sql`(${sql.join(conditions, sql` and `)})`;
}

/** A text as it stands by itself, inside JSON, and inside JSON that is quoted in JSON; with its accents joined or apart. */
function spellingsOf(text: string): string[] {
  const quoted = (inner: string): string => JSON.stringify(inner).slice(1, -1);
  const forms = [text, text.normalize("NFC"), text.normalize("NFD")];
  return [...new Set(forms.flatMap((form) => [form, quoted(form), quoted(quoted(form))]))];
}

/** A character in each of its cases. The last is its form at the end of a word, which differs for sigma. */
function casesOf(character: string): string[] {
  const upper = character.toUpperCase();
  const cases = [character, upper, upper.toLowerCase(), `a${upper}`.toLowerCase().slice(1)];
  return [...new Set(cases)].filter((each) => [...each].length === 1);
}

/** Patterns spell out each case, as SQLite folds only ASCII, and PostgreSQL only what its locale knows. */
function patternsFor(
  text: string,
  anyOf: (cases: string[]) => string,
  literal: (character: string) => string,
): string[] {
  const patternOf = (cases: string[]): string => (cases.length > 1 ? anyOf(cases) : literal(cases[0]!));
  return spellingsOf(text).map((spelling) => [...spelling].map(casesOf).map(patternOf).join(""));
}

/** A regular expression that finds a text in any case and spelling, for JavaScript and PostgreSQL alike. */
export function expressionFor(text: string): string {
  const escaped = (character: string): string => character.replace(/[$()*+.?[\\\]^{|}]/, "\\$&");
  return patternsFor(text, (cases) => `(?:${cases.join("|")})`, escaped).join("|");
}

function contains(store: Store, columns: readonly string[], text: string): Condition {
  const escaped = (character: string): string => character.replace(/[*?[]/, "[$&]");
  const globs = patternsFor(text, (cases) => `[${cases.join("")}]`, escaped);
  const tests = columns.flatMap((column) =>
    engineOf(store) === "postgres"
      ? sql`${sql.ref(column)} ~ ${expressionFor(text)}`
      : globs.map((glob) => sql`${sql.ref(column)} glob ${`*${glob}*`}`),
  );
  return sql`(${sql.join(tests, sql` or `)})`;
}

/** The ids of the tasks in a scope that still have their text. */
export async function tasksWithin(store: Store, scope: Scope): Promise<string[]> {
  const columns: Columns = {
    stored: scope.storedUpTo?.tasks,
    session: "session",
    skill: (key) =>
      sql`id in (select task_id from task_skills where skill = ${key} union select task_id from correction_skills where skill = ${key})`,
  };
  const kept = store.selectFrom("tasks").select("id").where("task", "!=", "");
  const idsWhere = async (condition: Condition): Promise<string[]> =>
    (await kept.where(condition).execute()).map(({ id }) => id);
  const { matching, ...others } = scope;
  const found = await idsWhere(within(store, scope, ["tasks"], columns));
  if (matching === undefined) return found;
  const packed = await idsWhere(sql`packed_actions is not null and ${within(store, others, ["tasks"], columns)}`);
  return [...new Set([...found, ...(await withTextInActions(store, packed, matching))])];
}

/** SQL cannot look into packed actions. */
async function withTextInActions(store: Store, ids: readonly string[], text: string): Promise<string[]> {
  const sought = new RegExp(expressionFor(text));
  const found: string[] = [];
  for (const batch of batchesOf(ids)) {
    const rows = await store.selectFrom("tasks").select(["id", "packed_actions"]).where("id", "in", batch).execute();
    for (const { id, packed_actions: packed } of rows) if (packed && sought.test(unpackText(packed))) found.push(id);
  }
  return found;
}

export async function requestsWithin(store: Store, scope: Scope): Promise<string[]> {
  const condition = within(store, scope, ["requests"], {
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
