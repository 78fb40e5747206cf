import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "../support/data.js";
import { againstBareNode, command, milliseconds, node, printTable } from "../support/measure.js";
import { documentsOf, peers, type Search } from "../support/peers.js";
import { modelVariables, withModel } from "./labelled.js";
import { memoryAfter, race } from "./warm-use.js";

const data = dataFolder("tsx bench/routing/large-library.ts DATA_FOLDER [HOME_THAT_KEEPS_VECTORS]");
const home = process.argv[3] ?? temporaryFolder();
const pool = skillsOf(data, "pool");
const folder = writeLibrary(pool);
const where = ["--skills", folder, "--home", home];
const queries = sample(queriesOf(data, "pm-skills"), 200).map(({ query }) => query);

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
const searches: Record<string, Search> = {
  "Repertoire, fused": async (query) => (await library.route(query)).candidates.map(({ name }) => name),
};
for (const [name, peer] of Object.entries(peers)) searches[name] = await peer(documentsOf(pool));
const rows: (string | number)[][] = [];
for (const [name, search] of Object.entries(searches)) rows.push([name, ...(await race(search, queries))]);
await library.close();
printTable("Warm", ["", "median query, ms", "p99, ms"], rows);
