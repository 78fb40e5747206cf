import { dataFolder, queriesOf, sample, skillsOf } from "../support/data.js";
import { median, milliseconds, printTable, timeEach } from "../support/measure.js";
import { answer, hitAt, withModel } from "./labelled.js";

const data = dataFolder("tsx bench/routing/feedback.ts DATA_FOLDER");
const queries = queriesOf(data, "toole-single").filter((_, index) => index % 2 === 1);
const records = queriesOf(data, "toole-single", "feedback.jsonl").map(({ query, expected }) => ({
  task: query,
  skills: [...expected],
  success: true,
}));
const library = await withModel(skillsOf(data, "toole-single"));

async function measure(): Promise<number[]> {
  const figures: number[] = [];
  for (const channel of ["keywords", undefined] as const) {
    const route = ({ query }: { query: string }): unknown => library.route(query, { record: false, channel });
    figures.push(
      hitAt(1, await answer(library, queries, { channel })),
      median(await timeEach(sample(queries, 200), route)),
    );
  }
  return figures;
}

const before = await measure();
await library.record(records);
await library.index();
const after = await measure();
const oneMore = await timeEach(records.slice(0, 20), (record) => library.record([record]));
const next = await milliseconds(() => library.route(queries[0]!.query, { record: false }));
await library.close();

const fewerErrors = (column: number): number => (100 * (after[column]! - before[column]!)) / (100 - before[column]!);
printTable(
  "toole-single",
  ["", "keywords, Hit@1", "median ms", "fused, Hit@1", "median ms"],
  [
    ["before", ...before],
    [`after ${records.length} successes`, ...after],
    ["errors removed, %", fewerErrors(0), Number.NaN, fewerErrors(2), Number.NaN],
  ],
);
printTable("Then, ms", ["recording one more", "the first route after it"], [[median(oneMore), next]]);
