import { basename } from "node:path";
import { openLibrary } from "../../src/index.js";
import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder, writeLibrary } from "../support/data.js";
import { mean, percent, printTable } from "../support/measure.js";
import { documentsOf, peers, plainBm25, type Search } from "../support/peers.js";

const data = dataFolder("tsx bench/routing/accuracy.ts DATA_FOLDER");
const SETS = ["skillsbench", "pm-skills", "skillstore-prompts", "toole-single", "zh-fastskills"];
/** The search libraries are too slow for every query of the large sets. */
const PEER_QUERIES = 1_000;

const results = new Map<string, number[]>();
for (const set of SETS) {
  const skills = skillsOf(data, set);
  const queries = queriesOf(data, set).filter(({ expected }) => expected.length > 0);
  const score = async (name: string, search: Search, asked = queries): Promise<void> => {
    const hits: boolean[] = [];
    for (const { query, expected } of asked) hits.push(expected.includes((await search(query))[0]!));
    results.set(name, [...(results.get(name) ?? []), percent(hits)]);
  };

  const library = await openLibrary({ skills: [writeLibrary(skills)], home: temporaryFolder(), variables: {} });
  await score("Repertoire, keywords", async (query) =>
    (await library.route(query, { record: false })).candidates.map(({ path }) => basename(path)),
  );
  await library.close();

  const documents = documentsOf(skills);
  await score("plain BM25", await plainBm25(documents));
  for (const [name, peer] of Object.entries(peers))
    await score(name, await peer(documents), sample(queries, PEER_QUERIES));
}
printTable(
  "Hit@1, percent",
  ["", ...SETS, "mean"],
  [...results].map(([name, figures]) => [name, ...figures, mean(figures)]),
);
