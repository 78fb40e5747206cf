import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "../support/data.js";
import {
  againstBareNode,
  command,
  mean,
  median,
  milliseconds,
  node,
  printTable,
  quantile,
  timeEach,
} from "../support/measure.js";
import { documentsOf, fts5, plainFts5, type Search } from "../support/peers.js";
import { modelVariables, withModel } from "./labelled.js";
import { memoryAfter } from "./warm-use.js";

const data = dataFolder("tsx bench/routing/large-library.ts DATA_FOLDER [HOME_THAT_KEEPS_VECTORS]");
const TURN = 50;
const home = process.argv[3] ?? temporaryFolder();
const pool = skillsOf(data, "pool");
const folder = writeLibrary(pool);
const where = ["--skills", folder, "--home", home];
const prompts = queriesOf(data, "agent-prompts").map(({ query }) => query);
const queries = sample(prompts, 200);

const indexing = await milliseconds(() => node([command, "index", ...where], modelVariables));
const { ms } = await againstBareNode(sample(queries, 10), (query) =>
  node([command, "route", query, ...where], modelVariables),
);
const { peak } = memoryAfter(queries, folder, home, modelVariables);
printTable(
  `Whole processes with the model, ${pool.length} skills`,
  ["index, s", "route, ms", "peak memory, MB"],
  [[indexing / 1_000, ms, peak]],
);

const library = await withModel(folder, home);
const documents = documentsOf(pool);
const routedBy =
  (channel?: "keywords"): Search =>
  async (query) =>
    (await library.route(query, { channel })).candidates.map(({ name }) => name);
const searches = Object.entries({
  "Repertoire, with vectors": routedBy(),
  "Repertoire, keywords": routedBy("keywords"),
  "SQLite FTS5, stop words kept": await plainFts5(documents),
  "SQLite FTS5, stop words dropped": await fts5(documents),
}).map(([name, search]) => ({ name, search, times: [] as number[] }));

// No prompt of the warm-up is timed. The searches take turns, so that all meet the same noise.
const warmUp = sample(queriesOf(data, "pm-skills"), 50).map(({ query }) => query);
for (const { search } of searches) for (const query of warmUp) await search(query);
for (let start = 0; start < prompts.length; start += TURN) {
  for (const { search, times } of searches) times.push(...(await timeEach(prompts.slice(start, start + TURN), search)));
}
printTable(
  `Warm, over ${prompts.length} real prompts`,
  ["", "mean, ms", "median", "p99", "times ours"],
  searches.map(({ name, times }) => [
    name,
    mean(times),
    median(times),
    quantile(times, 0.99),
    mean(times) / mean(searches[0]!.times),
  ]),
);

async function afterEdits(route: (query: string) => unknown): Promise<number> {
  const times: number[] = [];
  for (const [index, { id }] of sample(pool, 15).entries()) {
    appendFileSync(join(folder, id, "SKILL.md"), `\nEdited at ${Date.now()}.\n`);
    await sleep(100);
    times.push(await milliseconds(() => route(warmUp[index]!)));
  }
  return median(times);
}
const edited = [await afterEdits(routedBy()), await afterEdits(routedBy("keywords"))];
await library.close();
edited.push(await afterEdits((query) => node([command, "route", query, ...where], { REPERTOIRE_EMBEDDER: "none" })));
printTable("The next route after one edit, median ms", ["with vectors", "keywords", "a command, keywords"], [edited]);
