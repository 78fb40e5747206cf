// A team on PostgreSQL: how soon a change spreads, what each call costs, and moving it all.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { newDatabase, query, startPostgres } from "../test/support/postgres.js";
import { call, type Server, start } from "./http/load.js";
import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "./support/data.js";
import { command, median, milliseconds, node, printTable } from "./support/measure.js";
import { measureCalls } from "./team/calls.js";
import { measureSpread } from "./team/spread.js";

const MEGABYTE = 2 ** 20;
const USAGE = "data:text/javascript,process.on('exit',()=>console.log(JSON.stringify(process.resourceUsage())))";

const data = dataFolder("npx tsx bench/team.ts DATA [--skills N]");
const { values } = parseArgs({ allowPositionals: true, options: { skills: { type: "string", default: "10000" } } });
const queries = queriesOf(data, "pm-skills").map(({ query }) => query);
const postgres = await startPostgres();
process.on("exit", postgres.remove).on("SIGINT", () => process.exit(130));
const database = await newDatabase(postgres.url);
const variables = { HOME: temporaryFolder(), REPERTOIRE_EMBEDDER: "none" };

function newHome(settings: object = { database }): string {
  const home = temporaryFolder();
  // One token stands for many agents here, so its rate limit is lifted.
  writeFileSync(join(home, "settings.json"), JSON.stringify({ ratePerSecond: 1e6, serverLog: "none", ...settings }));
  return home;
}

const jobs: (string | number)[][] = [];
async function timeCommand(name: string, home: string, ...words: string[]): Promise<void> {
  let printed = "";
  const ms = await milliseconds(() => {
    printed = node(["--import", USAGE, command, ...words, "--home", home], variables);
  });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(printed.trim().split("\n").at(-1)!);
  jobs.push([name, ms / 1_000, (userCPUTime + systemCPUTime) / 1e6, Math.round(maxRSS / 1_024)]);
  console.error(`${name}: ${printed.split("\n").at(-3)}`);
}

const homes = [newHome(), newHome()];
await timeCommand(
  "push the skills",
  homes[0]!,
  "team",
  "push",
  writeLibrary(sample(skillsOf(data, "pool"), Number(values.skills))),
);
await timeCommand("copy and index them on a new server", homes[1]!, "index");
const servers: Server[] = [];
for (const home of homes) servers.push(await start([command, "serve", "--port", "0", "--home", home], variables));
const [one, two] = servers as [Server, Server];

await measureSpread(one, two, homes[0]!);
await measureCalls(one, queries, postgres.processorSeconds);
await client();
for (const server of servers) await server.stop();
await storage();

const file = join(temporaryFolder(), "backup");
await timeCommand("back up PostgreSQL", homes[0]!, "backup", file);
await timeCommand(
  "restore into SQLite and folders",
  newHome({}),
  "restore-backup",
  file,
  "--skills",
  temporaryFolder(),
);
await timeCommand(
  "restore into PostgreSQL",
  newHome({ database: await newDatabase(postgres.url) }),
  "restore-backup",
  file,
);
printTable(
  `Commands; the backup is ${Math.round(statSync(file).size / MEGABYTE)} MB`,
  ["", "seconds", "CPU seconds", "peak MB"],
  jobs,
);

/** The same copy of the skills, named as a plain folder, shows what belonging to a team costs a prompt. */
async function client(): Promise<void> {
  const { token } = await call(one, "tokens/create", { name: "laptop" });
  const [joined, plain] = [newHome({ warmProcess: false }), newHome({ warmProcess: false })];
  await timeCommand("join from a client", joined, "team", "join", one.url, "--token", token);
  const places = [
    ["--home", joined],
    ["--home", plain, "--skills", join(homes[1]!, "team", "shared", "skills")],
  ];
  const times: number[][] = [[], []];
  for (const request of queries.slice(0, 11)) {
    for (const [side, place] of places.entries()) {
      times[side]!.push(await milliseconds(() => node([command, "route", request, ...place], variables)));
    }
  }
  printTable("`route` with no warm process", ["joined, ms", "plain folder, ms"], [times.map(median)]);
  // Lets the last exchange in the background end.
  await sleep(3_000);
}

async function storage(): Promise<void> {
  const groups = { tasks: "task_skills", requests: "request_skills", runs: "run_actions", versions: "blobs" };
  const rows: (string | number)[][] = [];
  for (const [table, parts] of Object.entries(groups)) {
    const size = `pg_total_relation_size('${table}') + pg_total_relation_size('${parts}')`;
    const [{ count, bytes }] = await query(database, `select count(*), ${size} as bytes from ${table}`);
    rows.push([table, Number(count), Math.round(bytes / count)]);
  }
  printTable("Storage, with indexes", ["", "rows", "bytes each"], rows);
}
