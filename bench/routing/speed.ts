import { openLibrary } from "../../src/index.js";
import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "../support/data.js";
import { againstBareNode, command, milliseconds, node, printTable } from "../support/measure.js";
import { documentsOf, peers, type Search } from "../support/peers.js";
import { memoryAfter, race } from "./warm-use.js";

const data = dataFolder("tsx bench/routing/speed.ts DATA_FOLDER");
const pool = skillsOf(data, "pool");
const queries = sample(queriesOf(data, "pm-skills"), 200).map(({ query }) => query);

for (const size of [1_000, 10_000]) {
  const skills = sample(pool, size);
  const folder = writeLibrary(skills);
  const documents = documentsOf(skills);
  const home = temporaryFolder();
  const where = ["--skills", folder, "--home", home];

  const indexing = await milliseconds(() => node([command, "index", ...where]));
  const library = await openLibrary({ skills: [folder], home, variables: {} });
  const routed: Search = async (query) => (await library.route(query)).candidates.map(({ name }) => name);
  const rows = [["Repertoire, keywords", indexing, ...(await race(routed, queries))]];
  await library.close();

  const { ms, bareMs } = await againstBareNode(sample(queries, 40), (query) =>
    node([command, "route", query, ...where]),
  );
  const memory = (state: string): number => memoryAfter(queries, folder, state).resident;
  printTable(
    `Whole processes, ${size} skills`,
    ["route, ms", "node -e 0, ms", "ratio", "resident once open, MB", "resident after first indexing, MB"],
    [[ms, bareMs, ms / bareMs, memory(home), memory(temporaryFolder())]],
  );

  for (const [name, peer] of Object.entries(peers)) {
    let search: Search = () => [];
    const building = await milliseconds(async () => {
      search = await peer(documents);
    });
    rows.push([name, building, ...(await race(search, queries))]);
  }
  printTable(`Warm, ${size} skills`, ["", "first indexing, ms", "median query, ms", "p99, ms"], rows);
}
