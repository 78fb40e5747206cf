import { readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { sql } from "kysely";
import { expect, it } from "vitest";
import { tableNames } from "../../src/base/store/engine.js";
import { homeFiles } from "../../src/base/store/home-files.js";
import { insertNew } from "../../src/base/store/store.js";
import { columnsOf, tables } from "../../src/base/store/tables.js";
import { saveDiagnosis } from "../../src/evolve/reflect/diagnoses.js";
import { keepTrial } from "../../src/evolve/trials/trial.js";
import { call } from "../support/history.js";
import { hostSession } from "../support/hooks.js";
import { filesIn, projectRoot, scratch, skill, workspaceOn, writeFiles } from "../support/scratch.js";
import { claudeSession, jsonLines } from "../support/transcripts.js";

const WORD = "zebrafish";

const sources = () =>
  filesIn(join(projectRoot, "src"))
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .map((file) => ({ path: relative(projectRoot, file).replaceAll(sep, "/"), text: readFileSync(file, "utf8") }));

/** The entry that a path in the home lies in. Whatever is in the cache needs an entry of its own. */
function entryOf(path) {
  const [first, second] = path.replace(/^repertoire\.db-\w+$/, "repertoire.db").split(/[\\/]/);
  return first === "cache" && second ? `cache/${second}` : first;
}

it("declares the tables and columns that the migrations make", async () => {
  const store = await workspaceOn(scratch()).store();
  expect(await tableNames(store)).toEqual(Object.keys(tables).sort());
  const made = await store.introspection.getTables();
  for (const table of Object.keys(tables)) {
    const { columns } = made.find(({ name }) => name === table);
    expect([table, columns.map(({ name }) => name).sort()]).toEqual([table, Object.keys(tables[table].columns).sort()]);
  }
});

it.skipIf(process.env.TEST_ENGINE === "postgres")("declares each table after those that it refers to", async () => {
  const store = await workspaceOn(scratch()).store();
  const names = Object.keys(tables);
  for (const [place, table] of names.entries()) {
    const { rows } = await sql`select "table" as parent from pragma_foreign_key_list(${table})`.execute(store);
    for (const { parent } of rows) expect(names.slice(0, place)).toContain(parent);
  }
});

it("declares every path that the code names in the home", () => {
  const IN_HOME = /join\((?:\w+\.)*home, "([^"]+)"(?:, "([^"]+)")?/g;
  const named = sources()
    // A trial's agent gets a scratch folder for a home, and keeps its skill there.
    .filter(({ path }) => path !== "src/run/agent/attempt-task.ts")
    .flatMap(({ text }) => [...text.matchAll(IN_HOME)].map(([, ...parts]) => entryOf(parts.filter(Boolean).join("/"))));
  expect(named.length).toBeGreaterThan(15);
  expect(named.filter((path) => !homeFiles[path])).toEqual([]);
});

it("declares every file that a session leaves in the home", async () => {
  const session = hostSession("claude");
  await session.prompt("merge pdf");
  await session.send("Stop");
  await session.run(["hook", "claude"], "not JSON");
  await session.run(["record", "-"], JSON.stringify({ task: "merge pdf", skills: ["pdf-merge"], success: true }));
  for (const words of [["route", "the weather"], ["trust"], ["archive", "git-bisect"], ["doctor"]])
    await session.run(words);
  const left = new Set(filesIn(session.home).map((file) => entryOf(relative(session.home, file))));
  expect(left.size).toBeGreaterThan(6);
  expect([...left].filter((path) => !homeFiles[path])).toEqual([]);
});

it("queries tasks and requests only in src/records", () => {
  const QUERY = /(?:From|Into|updateTable|Join)\("(?:tasks|task_skills|correction_skills|requests|request_skills)\b/;
  const others = sources().filter(({ path, text }) => !path.startsWith("src/records/") && QUERY.test(text));
  expect(others.map(({ path }) => path)).toEqual([]);
});

/** Puts the word into every table that is declared to hold users' text. */
async function useWith(workspace) {
  const store = await workspace.store();
  const { user, skill, call: tool, reply } = claudeSession("s");
  const round = () => [
    user(`ship ${WORD}`),
    ...skill("release"),
    ...tool("Bash", { command: WORD }),
    user(`No, sign the ${WORD} tag`),
    reply(),
  ];
  const { proposals } = await call(workspace, "import", {
    paths: [scratch({ "s.jsonl": jsonLines(round(), round()) })],
  });
  const { ids } = await call(workspace, "record", {
    records: [{ task: WORD, failure: WORD, root_cause: WORD, patch: WORD }],
  });
  await saveDiagnosis(store, "release", { rootCause: "unknown", explanation: WORD, tasks: ids });
  await insertNew(store, "cases", [{ id: "c", skill: "release", taskId: ids[0], at: 1, content: { task: WORD } }]);
  await insertNew(store, "outputs", [{ proposal: "p", skill: "release", candidate: "v", at: 1, tasks: [WORD] }]);
  const { id } = await call(workspace, "runs/start", { skill: "release", task: WORD });
  await call(workspace, "runs/advance", { id, note: WORD, actions: [{ name: "ls", result: WORD }] });
  await call(workspace, "mark", { request: WORD, skills: ["release"] });
  await call(workspace, "teach/examples", { examples: [{ skill: "release", requests: [WORD], near: [`a ${WORD}`] }] });
  await call(workspace, "proposals/approve", { id: proposals[0].id });
  const hashes = { question: "q", baseline: "", evaluator: "e" };
  await insertNew(store, "experiments", [{ ...hashes, id: "x", at: 1, skill: "release", plan: {}, settled: true }]);
  await keepTrial(store, { experiment: "x", slot: "0", version: null, task: WORD }, { score: null, error: WORD });
}

async function columnsWithWord(store) {
  const found = [];
  for (const table of Object.keys(tables)) {
    const rows = await store.selectFrom(table).selectAll().execute();
    for (const [name, { userText = false }] of columnsOf(table)) {
      if (rows.some((row) => String(row[name]).includes(WORD))) found.push({ table, name, userText });
    }
  }
  return found;
}

it("forgets every table and file that is declared to hold users' text, and no other column holds any", async () => {
  const body = "## Workflow\n\n1. Bump the version.\n2. Publish the package.\n";
  const workspace = workspaceOn(scratch(skill("release", "Ship a new version of the package.", { body })));
  await useWith(workspace);
  const store = await workspace.store();
  const files = Object.keys(homeFiles).filter((path) => homeFiles[path].userText === "deleted");
  writeFiles(workspace.home, Object.fromEntries(files.map((path) => [path.includes(".") ? path : `${path}/a`, WORD])));

  const found = await columnsWithWord(store);
  expect(found.filter(({ userText }) => !userText)).toEqual([]);
  const quoting = Object.keys(tables).filter((table) => columnsOf(table).some(([, { userText }]) => userText));
  expect([...new Set(found.map(({ table }) => table))]).toEqual(quoting);

  await call(workspace, "forget", { all: true });
  expect(await columnsWithWord(store)).toEqual([]);
  const kept = filesIn(workspace.home).filter((file) => readFileSync(file).includes(WORD));
  expect(kept).toEqual([]);
});

const GENERATED = "<!-- The rest is written from the source by `npx vitest run storage --update`. -->";
const row = (...cells) => `| ${cells.join(" | ")} |\n`;

it("lists all of it in the manual", async () => {
  const page = join(projectRoot, "docs/architecture.md");
  const fileRows = Object.entries(homeFiles).map(([path, { holds, format = "", userText, swept }]) =>
    row(`\`${path}\`${userText ? "†" : ""}${swept ? "‡" : ""}`, holds, format),
  );
  const tableRows = Object.entries(tables).map(([name, { holds, backedUp = true }]) => {
    const quotes = columnsOf(name).some(([, { userText }]) => userText);
    return row(`\`${name}\`${quotes ? "†" : ""}${backedUp ? "" : "§"}`, holds);
  });
  const parts = [
    `${readFileSync(page, "utf8").split(GENERATED)[0]}${GENERATED}\n`,
    row("in the home", "holds", "format") + row("---", "---", "---") + fileRows.join(""),
    row("table", "holds") + row("---", "---") + tableRows.join(""),
  ];
  await expect(parts.join("\n")).toMatchFileSnapshot(page);
});
