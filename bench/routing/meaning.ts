import { dataFolder, queriesOf, sample, skillsOf, temporaryFolder } from "../support/data.js";
import { mean, percent, printTable } from "../support/measure.js";
import {
  type Answer,
  answer,
  hitAt,
  needingNone,
  needingSkill,
  nothingLoaded,
  rightLoaded,
  stricter,
  withModel,
} from "./labelled.js";

const data = dataFolder("tsx bench/routing/meaning.ts DATA_FOLDER [HOME_THAT_KEEPS_VECTORS]");
const home = process.argv[3] ?? temporaryFolder();
const SETS = ["skillsbench", "pm-skills", "skillstore-prompts", "toole-single", "zh-fastskills"];
const CHANNELS = { keywords: "keywords", vectors: "vectors", fused: undefined } as const;
/** A larger set is measured on every second row, which leaves out those that the weights were fitted on. */
const LARGE_SAMPLE = 2_000;
const STRICT = 0.85;

const odd = <Row>(rows: readonly Row[]): Row[] => rows.filter((_, index) => index % 2 === 1);
const smallTalk = queriesOf(data, "clinc-negatives");
const hits: Record<string, number[]> = { keywords: [], vectors: [], fused: [] };
const loading: (string | number)[][] = [];
const others: (string | number)[][] = [];

for (const set of SETS) {
  const library = await withModel(skillsOf(data, set), home);
  const all = needingSkill(queriesOf(data, set));
  const queries = all.length > LARGE_SAMPLE ? odd(all) : all;
  const byChannel: Record<string, Answer[]> = {};
  for (const [name, channel] of Object.entries(CHANNELS)) {
    byChannel[name] = await answer(library, queries, { channel });
    hits[name]!.push(hitAt(1, byChannel[name]));
  }
  for (const name of ["keywords", "fused"] as const) {
    const answers = byChannel[name]!;
    const negatives = await answer(library, set === "pm-skills" ? smallTalk : odd(smallTalk), {
      channel: CHANNELS[name],
    });
    const loads = mean(answers.map(({ loaded }) => loaded.length));
    loading.push([`${set}, ${name}`, rightLoaded(answers), loads, nothingLoaded(negatives)]);
  }

  const fused = byChannel.fused!;
  if (set === "pm-skills") {
    const wrong = fused.flatMap(({ not, loaded }) => (not ? loaded.some((id) => not.includes(id)) : []));
    const unrelated = await answer(library, needingNone(queriesOf(data, set)));
    others.push(["pm-skills: a `not` skill loads", percent(wrong)]);
    others.push([`pm-skills: a right skill loads at minConfidence ${STRICT}`, rightLoaded(stricter(STRICT, fused))]);
    others.push(["pm-skills: nothing loads for its own no-skill rows", nothingLoaded(unrelated)]);
  }
  if (set === "zh-fastskills") {
    const chinese = fused.filter(({ lang }) => lang === "zh");
    others.push(["zh-fastskills, pure Chinese: Recall@3", hitAt(3, chinese)]);
    others.push(["zh-fastskills, rows not fitted on: Hit@1", hitAt(1, odd(fused))]);
  }
  if (set === "toole-single") {
    const pairs = await answer(library, queriesOf(data, "toole-multi"));
    const both = pairs.map(({ expected, loaded }) => expected.every((id) => loaded.includes(id)));
    const aware = await answer(library, needingNone(queriesOf(data, "toole-awareness")));
    others.push(["toole-multi: both load", percent(both)], ["toole-multi: at least one loads", rightLoaded(pairs)]);
    others.push(["toole-awareness: nothing loads where none is needed", nothingLoaded(aware)]);
  }
  await library.close();
}

const homeIntents = await withModel(skillsOf(data, "zh-home-intents"), home);
others.push(["zh-home-intents: Recall@3", hitAt(3, await answer(homeIntents, queriesOf(data, "zh-home-intents")))]);
await homeIntents.close();

const few = sample(skillsOf(data, "skillstore-prompts"), 40);
const small = await withModel(few, home);
const elsewhere = odd(queriesOf(data, "skillstore-prompts")).filter(
  ({ expected }) => !few.some(({ id }) => expected.includes(id)),
);
const misplaced = await answer(small, sample(elsewhere, 200));
others.push(["40 of skillstore: nothing loads for its other skills' requests", nothingLoaded(misplaced)]);
others.push([`the same at minConfidence ${STRICT}`, nothingLoaded(stricter(STRICT, misplaced))]);
await small.close();

printTable(
  "Hit@1, percent",
  ["", ...SETS, "mean"],
  Object.entries(hits).map(([name, figures]) => [name, ...figures, mean(figures)]),
);
printTable("Loading", ["", "a right skill loads, %", "skills loaded", "nothing loads for clinc-negatives, %"], loading);
printTable("With the model", ["", "percent"], others);
