import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "../support/data.js";
import {
  againstBareNode,
  command,
  median,
  milliseconds,
  node,
  printTable,
  quantile,
  timeEach,
} from "../support/measure.js";
import { documentsOf, peers, type Search } from "../support/peers.js";
import { answer, hitAt, modelVariables, needingSkill, withModel } from "./labelled.js";

const data = dataFolder("tsx bench/routing/large-library.ts DATA_FOLDER [HOME_THAT_KEEPS_VECTORS]");
const home = process.argv[3] ?? temporaryFolder();
const pool = skillsOf(data, "pool");
const folder = writeLibrary(pool);
const where = ["--skills", folder, "--home", home];
const queries = sample(queriesOf(data, "pm-skills"), 200).map(({ query }) => query);

const RESIDENT_MEGABYTES = `
  const { openLibrary } = await import("repertoire");
  const library = await openLibrary({ skills: [process.argv[1]], home: process.argv[2] });
  for (const request of JSON.parse(process.argv[3])) await library.route(request, { record: false });
  console.log(process.resourceUsage().maxRSS / 1024);`;

const indexing = await milliseconds(() => node([command, "index", ...where], modelVariables));
const { ms } = await againstBareNode(sample(queries, 10), (query) =>
  node([command, "route", query, ...where], modelVariables),
);
const memory = node(
  ["--input-type=module", "-e", RESIDENT_MEGABYTES, folder, home, JSON.stringify(queries)],
  modelVariables,
);
printTable(
  `Whole processes with the model, ${pool.length} skills`,
  ["index, s", "route, ms", "peak memory, MB"],
  [[indexing / 1_000, ms, Number(memory)]],
);

const library = await withModel(folder, home);
const searches: Record<string, Search> = {
  "Repertoire, fused": async (query) => (await library.route(query)).candidates.map(({ name }) => name),
};
for (const [name, peer] of Object.entries(peers)) searches[name] = await peer(documentsOf(pool));
const rows: (string | number)[][] = [];
for (const [name, search] of Object.entries(searches)) {
  await timeEach(queries.slice(0, 20), search);
  const times = await timeEach(queries, search);
  rows.push([name, median(times), quantile(times, 0.99)]);
}
await library.close();
printTable("Warm", ["", "median query, ms", "p99, ms"], rows);

const crowded: (string | number)[][] = [];
for (const set of ["skillsbench", "pm-skills", "zh-fastskills"]) {
  const mixed = await withModel([...pool, ...skillsOf(data, set)], home);
  const asked = needingSkill(queriesOf(data, set));
  crowded.push([
    set,
    hitAt(1, await answer(mixed, asked, { channel: "keywords" })),
    hitAt(1, await answer(mixed, asked)),
  ]);
  await mixed.close();
}
printTable("Hit@1 with pool added, percent", ["", "keywords", "fused"], crowded);
