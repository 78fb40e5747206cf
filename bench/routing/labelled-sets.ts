import { dataFolder, type LabelledQuery, oddRows, queriesOf, sample, skillsOf, workFolder } from "../support/data.js";
import { homeBeside } from "../support/hook.js";
import { mean, percent, printTable } from "../support/measure.js";
import {
  answer,
  hitAt,
  needingNone,
  needingSkill,
  nothingLoaded,
  rightLoaded,
  rightSure,
  ruledOutIn,
  withModel,
} from "./labelled.js";

const data = dataFolder("tsx bench/routing/labelled-sets.ts DATA_FOLDER [WORK_FOLDER]");
const home = homeBeside(workFolder());
const SETS = ["skillsbench", "pm-skills", "skillstore-prompts", "toole-single", "zh-fastskills"];
const CHANNELS = ["keywords", "vectors", undefined] as const;
const MOST_WITH_POOL = 500;

/** The rows that were not fitted on. */
const rowsOf = (set: string): LabelledQuery[] =>
  set === "skillsbench" ? queriesOf(data, set) : oddRows(queriesOf(data, set));

const hits: number[][] = [];
const forms: (string | number)[][] = [];
const others: (string | number)[][] = [];
for (const set of SETS) {
  const library = await withModel(skillsOf(data, set), home);
  const queries = needingSkill(rowsOf(set));
  const answers = [];
  for (const channel of CHANNELS) answers.push(await answer(library, queries, { channel }));
  const fused = answers.at(-1)!;
  const smallTalk = await answer(library, rowsOf("clinc-negatives"));
  const wrongSure = percent(fused.map(({ sure, expected }) => sure.some((id) => !expected.includes(id))));
  forms.push([set, rightLoaded(fused), rightSure(fused), wrongSure, nothingLoaded(smallTalk)]);

  if (set === "pm-skills") {
    const all = await answer(library, rowsOf(set));
    others.push(["pm-skills: sure of a `not` skill", ruledOutIn("sure", all)]);
    others.push(["pm-skills: a `not` skill is chosen", ruledOutIn("loaded", all)]);
    others.push(["pm-skills: nothing for its no-skill rows", nothingLoaded(needingNone(all))]);
  }
  if (set === "toole-single") {
    const pairs = await answer(library, queriesOf(data, "toole-multi"));
    const both = pairs.map(({ expected, loaded }) => expected.every((id) => loaded.includes(id)));
    others.push(["toole-multi: both are chosen", percent(both)]);
  }
  await library.close();

  const crowded = await withModel([...skillsOf(data, "pool"), ...skillsOf(data, set)], home);
  for (const channel of CHANNELS) answers.push(await answer(crowded, sample(queries, MOST_WITH_POOL), { channel }));
  await crowded.close();
  hits.push(answers.map((each) => hitAt(1, each)));
}

const intents = await withModel(skillsOf(data, "zh-home-intents"), home);
others.push(["zh-home-intents: Recall@3", hitAt(3, await answer(intents, queriesOf(data, "zh-home-intents")))]);
await intents.close();

const ways = ["", ", with pool"].flatMap((size) => CHANNELS.map((channel) => `${channel ?? "fused"}${size}`));
printTable(
  "Hit@1, percent",
  ["", ...SETS, "mean"],
  ways.map((way, row) => [way, ...hits.map((set) => set[row]!), mean(hits.map((set) => set[row]!))]),
);
printTable(
  "Percent",
  ["", "a right skill is chosen", "sure of it", "sure of another", "nothing for small talk"],
  forms,
);
printTable("With the model", ["", "percent"], others);
