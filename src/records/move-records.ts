import { sql } from "kysely";
import { renewStamp, type Store } from "../base/store/store.js";
import { type TableName, tableOf, tables } from "../base/store/tables.js";

/** In these tables, a skill has one row for each value of this column. */
const ONCE_PER: Partial<Record<TableName, string>> = {
  task_skills: "task_id",
  correction_skills: "task_id",
  diagnoses: "task_id",
  request_skills: "request_id",
  versions: "version",
  examples: "content",
};

/** Where a key stands in a text: the table, the column, and the text around it. */
const MENTIONS: readonly (readonly [TableName, string, (json: string) => string])[] = [
  ["tasks", "skills", (key) => `"skill":${key}`],
  ["tasks", "choices", (key) => `${key}:`],
  ["requests", "loaded", (key) => key],
  ["requests", "offered", (key) => key],
  ["requests", "candidates", (key) => key],
];

const has = (table: TableName, column: string): boolean => column in tableOf(table).columns;

/** Puts a skill's records under another key. With `versions`, only the tasks and runs that those served. */
export async function moveRecords(store: Store, from: string, to: string, versions?: readonly string[]): Promise<void> {
  if (from === to || versions?.length === 0) return;
  const all = sql`1 = 1`;
  const served = versions ? sql`version in (${sql.join(versions)})` : all;
  const ofTasks = (column: string): typeof all =>
    versions ? sql`${sql.id(column)} in (select task_id from task_skills where skill = ${from} and ${served})` : all;

  for (const [table, column, around] of MENTIONS) {
    const [name, before, after] = [sql.id(column), around(JSON.stringify(from)), around(JSON.stringify(to))];
    const replaced = sql`replace(${name}, ${before}, ${after})`;
    await sql`update ${sql.id(table)} set ${name} = ${replaced} where ${name} <> ${replaced} and ${ofTasks("id")}`.execute(
      store,
    );
  }
  if (!versions) {
    await store.deleteFrom("skill_marks").where("skill", "in", [from, to]).where("pinned", "=", 0).execute();
    await sql`update proposals set idea = ${to} || substr(idea, length(skill) + 1)
      where skill = ${from} and substr(idea, 1, length(skill) + 1) = skill || ' '`.execute(store);
  }

  // Last, as it tells which rows of the others are meant.
  const others = (Object.keys(tables) as TableName[]).filter((table) => table !== "task_skills");
  for (const table of [...others, "task_skills" as const]) {
    if (!has(table, "skill") || tableOf(table).backedUp === false) continue;
    const task = ["task_id", "request_id"].find((column) => has(table, column));
    if (versions && !task && table !== "runs") continue;
    const meant = sql`skill = ${from} and ${task ? ofTasks(task) : served}`;
    const once = table === "skill_marks" ? "pinned" : ONCE_PER[table];
    const there = once && sql`${sql.id(once)} in (select ${sql.id(once)} from ${sql.id(table)} where skill = ${to})`;
    if (there) await sql`delete from ${sql.id(table)} where ${meant} and ${there}`.execute(store);
    await sql`update ${sql.id(table)} set skill = ${to} where ${meant}`.execute(store);
  }
  await renewStamp(store, "teaching");
}
