import { randomUUID } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { sum } from "../src/base/collections.js";
import type { Store } from "../src/base/store/store.js";
import { libraryOverview } from "../src/dashboard/overview.js";
import { answerHook } from "../src/doors/hook/answer.js";
import { readHookEvent } from "../src/hosts/hook-events.js";
import { open } from "../src/operations/open.js";
import type { Action } from "../src/records/task.js";
import { findTasks } from "../src/records/tasks.js";
import { forgetText } from "../src/upkeep/forget/forget.js";
import type { Workspace } from "../src/workspace/workspace.js";
import { newDatabase, query, startPostgres } from "../test/support/postgres.js";
import { costOfCommand } from "./records/cost.js";
import { callsOfTurn, toolCalls } from "./records/tool-calls.js";
import { dataFolder, temporaryFolder, writeLibrary } from "./support/data.js";
import { printTable, withTimes } from "./support/measure.js";
import { librarySkills, realPrompts } from "./support/real-prompts.js";

const data = dataFolder("npx tsx bench/records.ts <data folder> [sqlite|postgres] [size|reading]");
const [engine = "sqlite", part] = process.argv.slice(3);
const postgres = engine === "postgres" ? await startPostgres({ durable: false }) : undefined;
process.on("exit", () => postgres?.remove());

const routing = join(data, "routing");
const prompts = realPrompts(routing, "public");
const skills = writeLibrary(librarySkills(routing, "public"));
const calls = toolCalls(data);
const TURNS = 500;
const DISTINCT_TURNS = 3_000;

type Variables = { readonly HOME: string; readonly REPERTOIRE_DATABASE?: string };

async function newUser(): Promise<Variables> {
  return { HOME: temporaryFolder(), ...(postgres && { REPERTOIRE_DATABASE: await newDatabase(postgres.url) }) };
}

async function asUser<Result>(variables: Variables, work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
  const workspace = open({ skills: [skills], cwd: variables.HOME, variables });
  await workspace.router.index();
  await workspace.store();
  return work(workspace).finally(workspace.close);
}

/** Every file in the home, and on PostgreSQL the tables with their indexes. */
async function bytesOf({ HOME, REPERTOIRE_DATABASE: url }: Variables): Promise<number> {
  const files = readdirSync(HOME, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const tables = url ? await query(url, "select pg_total_relation_size(relid) as size from pg_stat_user_tables") : [];
  return sum(
    [...files.map(({ parentPath, name }) => statSync(join(parentPath, name))), ...tables].map(({ size }) =>
      Number(size),
    ),
  );
}

/** Real conversations, through Claude Code's hook. */
async function converse(workspace: Workspace, from: readonly Action[]): Promise<void> {
  let session = "";
  const send = async (name: string, fields = {}): Promise<void> => {
    const event = { session_id: session, cwd: workspace.cwd, hook_event_name: name, ...fields };
    (await answerHook(workspace, readHookEvent("claude", JSON.stringify(event)))).keep();
  };
  for (const [turn, { query: prompt, conversation }] of prompts.slice(0, TURNS).entries()) {
    if (conversation !== prompts[turn - 1]?.conversation) session = randomUUID();
    await send("UserPromptSubmit", { prompt });
    for (const { name, input = "{}", result, failed } of callsOfTurn(from, turn)) {
      const call = { tool_name: name, tool_input: JSON.parse(input) };
      await send(failed ? "PostToolUseFailure" : "PostToolUse", {
        ...call,
        [failed ? "error" : "tool_response"]: result,
      });
    }
    await send("Stop");
    if (conversation !== prompts[turn + 1]?.conversation) await send("SessionEnd");
    await workspace.store();
  }
}

async function sizes(): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const [name, from] of Object.entries(calls)) {
    const user = await newUser();
    await asUser(user, async () => undefined);
    const empty = await bytesOf(user);
    const perTurn = async (): Promise<number> => ((await bytesOf(user)) - empty) / TURNS / 1_000;
    const kept = await asUser(user, async (workspace) => {
      await converse(workspace, from);
      const actions = (await findTasks(await workspace.store())).flatMap((task) => task.actions);
      return sum(actions.map(({ input = "", result = "" }) => input.length + result.length)) / TURNS;
    });
    const stored = await perTurn();
    await asUser(user, (workspace) => forgetText(workspace, { all: true }));
    rows.push([name, from.length, Math.round(kept), stored, await perTurn()]);
  }
  printTable(
    `A turn with ten tool calls, on ${engine}`,
    ["output", "real calls", "characters kept", "KB stored", "KB after forget --all"],
    rows,
  );
}

/** Every turn has an outcome, which is the most work. Three in ten fail, and a third use no skill. */
async function fill(workspace: Workspace): Promise<void> {
  const keys = (await workspace.catalog.current()).all().map(({ key }) => key);
  const tasks = Array.from({ length: DISTINCT_TURNS }, (_, turn) => {
    const { query: task } = prompts[turn % prompts.length]!;
    const [id, at, session] = [
      randomUUID(),
      Date.now() - (DISTINCT_TURNS - turn) * 600_000,
      `${Math.floor(turn / 10)}`,
    ];
    const loaded = turn % 3 === 0 ? [] : [keys[turn % keys.length]!];
    workspace.noteRequest({ id, at, request: task, loaded, candidates: keys.slice(0, 3), source: "claude", session });
    const outcome = turn % 10 < 3 ? ("failure" as const) : ("success" as const);
    const used = { skills: loaded.map((skill) => ({ skill })), choices: { [keys[0]!]: "open" as const } };
    return { id, at, task, source: "claude", session, outcome, ...used, actions: callsOfTurn(calls.coding, turn) };
  });
  await workspace.record(tasks);
}

/** Copies each record under new ids, which is quicker than recording so many. */
async function multiply(store: Store, times: number): Promise<void> {
  const copies = Array.from({ length: times - 1 }, (_, copy) => sql`(${sql.lit(`-${times}${copy}`)})`);
  const tables = await store.introspection.getTables();
  for (const table of ["tasks", "task_skills", "requests", "request_skills"]) {
    const names = tables
      .find(({ name }) => name === table)!
      .columns.flatMap(({ name }) => (name === "seq" ? [] : name));
    const values = names.map((name) => (/id$|session/.test(name) ? sql`${sql.id(name)} || suffix` : sql.id(name)));
    await sql`with copies (suffix) as (values ${sql.join(copies)})
      insert into ${sql.id(table)} (${sql.join(names.map((name) => sql.id(name)))})
      select ${sql.join(values)} from copies cross join ${sql.id(table)}`.execute(store);
  }
  if (postgres) await sql`vacuum analyze`.execute(store);
}

async function reading(): Promise<void> {
  const user = await newUser();
  await asUser(user, fill);
  let turns = DISTINCT_TURNS;
  for (const times of [5, 10]) {
    turns *= times;
    await asUser(user, async (workspace) => multiply(await workspace.store(), times));
    const overview = await asUser(user, (workspace) => withTimes(() => libraryOverview(workspace)));
    const rows = ["failures", "stats", "doctor", "evolve", "learn", "forget --matching zebrafish --dry-run"].map(
      (line) => {
        const { seconds, cpuSeconds, megabytes } = costOfCommand([...line.split(" "), "--skills", skills], user);
        return [line, seconds, cpuSeconds, megabytes];
      },
    );
    printTable(
      `${turns} turns, on ${engine}`,
      ["command", "seconds", "CPU seconds", "peak MB"],
      [...rows, ["the dashboard's overview", overview.wall / 1_000, overview.cpu / 1_000, Number.NaN]],
    );
  }
}

if (part !== "reading") await sizes();
if (part !== "size") await reading();
