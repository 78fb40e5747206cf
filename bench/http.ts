// Routing over HTTP on 10,000 skills, beside a bare server around the fastest peer; and memory under lasting load.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { call, gauge, load, start } from "./http/load.js";
import { dataFolder, queriesOf, skillsOf, temporaryFolder, writeLibrary } from "./support/data.js";
import { command, median, node, printTable, timeEach } from "./support/measure.js";

const SECONDS = 10;
const MEGABYTE = 2 ** 20;

const data = dataFolder("npx tsx bench/http.ts DATA [--minutes N] [--home HOME_THAT_KEEPS_VECTORS]");
const options = { minutes: { type: "string" }, home: { type: "string" } } as const;
const { minutes, home = temporaryFolder() } = parseArgs({ allowPositionals: true, options }).values;
const queries = queriesOf(data, "pm-skills").map(({ query }) => query);

// One token stands for many agents here, so its rate limit is lifted. The limiter still runs.
writeFileSync(join(home, "settings.json"), JSON.stringify({ ratePerSecond: 1_000_000 }));
const { REPERTOIRE_EMBEDDER = "none", REPERTOIRE_MODELS } = process.env;
const variables = { HOME: home, REPERTOIRE_EMBEDDER, REPERTOIRE_MODELS };
const place = ["--home", home, "--skills", writeLibrary(skillsOf(data, "pool"))];
node([command, "index", ...place], variables);
const ours = await start([command, "serve", "--port", "0", ...place], variables);
const title = `${await gauge(ours, "repertoire_skills")} skills, embedder: ${REPERTOIRE_EMBEDDER}`;

await (minutes ? memory(Number(minutes)) : throughput().then(dashboard));
await ours.stop();

async function throughput(): Promise<void> {
  const bare = await start(["--import", "tsx", fileURLToPath(new URL("http/bare-server.ts", import.meta.url)), data]);
  for (const server of [bare, ours]) await load(server, queries, 1, 2);
  const rows: (string | number)[][] = [];
  for (const connections of [1, 32]) {
    const theirs = await load(bare, queries, connections, SECONDS);
    // The requests that were cut off must not take processor time from the next measurement.
    await fetch(bare.url, { method: "POST", body: '{"request":""}' });
    const own = await load(ours, queries, connections, SECONDS);
    for (const [name, { perSecond, p50, p99, failed }] of Object.entries({
      "bare, SQLite FTS5": theirs,
      Repertoire: own,
    })) {
      rows.push([name, connections, perSecond, perSecond / theirs.perSecond, p50, p99, failed]);
    }
  }
  await bare.stop();
  printTable(title, ["server", "connections", "requests/s", "x bare", "p50 ms", "p99 ms", "failed"], rows);
}

/** What the dashboard's pages wait for, with every request of the load above on record. */
async function dashboard(): Promise<void> {
  const { requests, skills } = await call(ours, "stats", {});
  const calls: Record<string, (turn: number) => [string, object]> = {
    "the library's first page": () => ["skills/search", {}],
    "its totals": () => ["dashboard/overview", {}],
    "a search": (turn) => ["skills/search", { text: queries[turn]!.split(" ").at(-2) }],
    "a skill's page": (turn) => ["skills/detail", { skill: skills[turn].name }],
    "trying a request": (turn) => ["dashboard/try", { request: queries[turn] }],
  };
  const rows: (string | number)[][] = [];
  for (const [name, callFor] of Object.entries(calls)) {
    const times = await timeEach([...Array(21).keys()], (turn) => call(ours, ...callFor(turn)));
    rows.push([name, times[0]!, median(times)]);
  }
  printTable(`The dashboard, with ${requests} requests on record`, ["call", "first ms", "median ms"], rows);
}

async function memory(length: number): Promise<void> {
  const rows: number[][] = [];
  for (let minute = 1; minute <= length; minute++) {
    const { perSecond, p99, failed } = await load(ours, queries, 32, 60);
    const resident = await gauge(ours, "process_resident_memory_bytes");
    const heap = await gauge(ours, "nodejs_heap_size_used_bytes");
    const sizes = [resident, heap, statSync(join(home, "repertoire.db")).size].map((bytes) =>
      Math.round(bytes / MEGABYTE),
    );
    rows.push([minute, perSecond, p99, failed, ...sizes]);
    console.error(`Minute ${minute} of ${length}: ${sizes[0]} MB resident`);
  }
  printTable(title, ["minute", "requests/s", "p99 ms", "failed", "resident MB", "heap MB", "database MB"], rows);
}
