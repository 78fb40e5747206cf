import { join } from "node:path";
import { seededRandom } from "../../src/base/random.js";
import type { Library } from "../../src/index.js";
import {
  dataFolder,
  evenRows,
  type LabelledQuery,
  oddRows,
  queriesOf,
  readRows,
  type SkillText,
  sample,
  shuffled,
  skillsOf,
  workFolder,
} from "../support/data.js";
import { homeBeside } from "../support/hook.js";
import { percent, printTable } from "../support/measure.js";
import { answer, hitAt, needingSkill, withModel } from "./labelled.js";

const data = dataFolder("tsx bench/routing/feedback.ts DATA_FOLDER [WORK_FOLDER]");
const work = workFolder();
const MOST_ASKED = 600;
const smallTalk = oddRows(queriesOf(data, "clinc-negatives"));

interface Trial {
  readonly skills: readonly SkillText[];
  /** What goes on record, and what is asked afterwards. */
  readonly past: readonly LabelledQuery[];
  readonly asked: readonly LabelledQuery[];
}

const halves = (skills: readonly SkillText[], rows: readonly LabelledQuery[]): Trial => ({
  skills,
  past: evenRows(rows),
  asked: oddRows(rows),
});
const ofSet = (set: string): Trial => halves(skillsOf(data, set), queriesOf(data, set));
const ofRepository = (name: string): Trial =>
  halves(
    skillsOf(data, "trigger-tests").filter(({ source }) => source!.startsWith(name)),
    queriesOf(data, "trigger-tests").filter(({ source }) => source === name),
  );

const trials: Record<string, Trial> = {
  "pm-skills": ofSet("pm-skills"),
  "toole-single": { ...ofSet("toole-single"), past: queriesOf(data, "toole-single", "feedback.jsonl") },
  "zh-home-intents": ofSet("zh-home-intents"),
  "trigger-tests, 54 skills": ofRepository("ericgandrade/claude-superskills"),
};

/** Hit@1, and the share of false loads: a skill that a row rules out, or any skill where none is needed. */
async function measure(library: Library, { asked }: Trial, channel?: "keywords"): Promise<[number, number]> {
  await library.index();
  const answers = await answer(library, [...sample(asked, MOST_ASKED), ...smallTalk], { channel });
  const falseLoads = answers.flatMap(({ expected, not, loaded }) =>
    not?.length ? loaded.some((id) => not.includes(id)) : expected.length === 0 ? loaded.length > 0 : [],
  );
  return [hitAt(1, needingSkill(answers)), percent(falseLoads)];
}

const rows: (string | number)[][] = [];
for (const [name, trial] of Object.entries(trials)) {
  const library = await withModel(trial.skills, homeBeside(work));
  const past = shuffled(needingSkill(trial.past), seededRandom(1));
  const figures: [string[], string[]] = [[], []];
  let done = 0;
  for (const count of [0, 20, 60, past.length]) {
    const records = past
      .slice(done, count)
      .map(({ query, expected }) => ({ task: query, skills: [...expected], success: true }));
    if (records.length > 0) await library.record(records);
    done = count;
    for (const [at, channel] of ([undefined, "keywords"] as const).entries()) {
      figures[at]!.push((await measure(library, trial, channel)).map((figure) => figure.toFixed(1)).join(" / "));
    }
  }
  rows.push([`${name}, vectors`, ...figures[0]], [`${name}, keywords`, ...figures[1]]);
  await library.close();
}
printTable("Hit@1 / false loads, percent, after so many successes", ["", "0", "20", "60", "all"], rows);

const taught: (string | number)[][] = [];
for (const set of ["pm-skills", "zh-home-intents"]) {
  const library = await withModel(skillsOf(data, set), homeBeside(work));
  const before = await measure(library, trials[set]!);
  await library.addExamples(readRows(join(data, set, "examples.jsonl")));
  const after = await measure(library, trials[set]!);
  taught.push([set, before[0], after[0], (100 * (after[0] - before[0])) / (100 - before[0]), before[1], after[1]]);
  await library.close();
}
printTable("teach, percent", ["", "Hit@1 before", "after", "errors removed", "false loads before", "after"], taught);
