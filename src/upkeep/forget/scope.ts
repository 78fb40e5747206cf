import { type RawBuilder, sql } from "kysely";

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
  readonly time: string;
  readonly stored?: number;
  readonly session?: string;
  readonly skill?: string | ((key: string) => Condition);
  readonly texts: readonly string[];
}

const NEVER = sql<boolean>`1 = 0`;

/** The scope as a condition on one table. */
export function within({ before, session, skill, matching }: Scope, columns: Columns): Condition {
  const equals = (column: string | undefined, value: string): Condition =>
    column ? sql`${sql.ref(column)} = ${value}` : NEVER;
  const conditions: Condition[] = [sql`1 = 1`];
  if (columns.stored !== undefined) conditions.push(sql`seq <= ${columns.stored}`);
  else if (before !== undefined) conditions.push(sql`${sql.ref(columns.time)} < ${before}`);
  if (session !== undefined) conditions.push(equals(columns.session, session));
  if (skill !== undefined) {
    conditions.push(typeof columns.skill === "function" ? columns.skill(skill) : equals(columns.skill, skill));
  }
  if (matching !== undefined) conditions.push(contains(columns.texts, matching));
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
