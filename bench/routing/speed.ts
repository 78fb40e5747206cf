import { openLibrary } from "../../src/index.js";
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

const data = dataFolder("tsx bench/routing/speed.ts DATA_FOLDER");
const pool = skillsOf(data, "pool");
const queries = sample(queriesOf(data, "pm-skills"), 200).map(({ query }) => query);

const RESIDENT_MEGABYTES = `
  const { openLibrary } = await import("repertoire");
  const library = await openLibrary({ skills: [process.argv[1]], home: process.argv[2] });
  for (const request of JSON.parse(process.argv[3])) await library.route(request, { record: false });
  console.log(process.memoryUsage.rss() / 2 ** 20);`;

async function race(search: Search): Promise<number[]> {
  await timeEach(queries.slice(0, 20), search);
  const times = await timeEach(queries, search);
  return [median(times), quantile(times, 0.99)];
}

for (const size of [1_000, 10_000]) {
  const skills = sample(pool, size);
  const folder = writeLibrary(skills);
  const documents = documentsOf(skills);
  const home = temporaryFolder();
  const where = ["--skills", folder, "--home", home];

  const indexing = await milliseconds(() => node([command, "index", ...where]));
  const library = await openLibrary({ skills: [folder], home, variables: {} });
  const routed: Search = async (query) => (await library.route(query)).candidates.map(({ name }) => name);
  const rows = [["Repertoire, keywords", indexing, ...(await race(routed))]];
  await library.close();

  const { ms, bareMs } = await againstBareNode(sample(queries, 40), (query) =>
    node([command, "route", query, ...where]),
  );
  const memory = (state: string): number =>
    Number(node(["--input-type=module", "-e", RESIDENT_MEGABYTES, folder, state, JSON.stringify(queries)]));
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
    rows.push([name, building, ...(await race(search))]);
  }
  printTable(`Warm, ${size} skills`, ["", "first indexing, ms", "median query, ms", "p99, ms"], rows);
}
