import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Fitted, fitted, type Networks } from "../../src/load/model/fitted.js";
import { FEEDBACK_INPUTS, RELEVANCE_INPUTS } from "../../src/load/model/inputs.js";
import { evaluate } from "../../src/load/model/network.js";
import { dataFolder, skillsOf, workFolder } from "../support/data.js";
import { FOLDS } from "../support/real-prompts.js";
import { fitNetwork } from "./fit-network.js";
import { fitCommonness, fitVector, fitWords } from "./fit-text-model.js";
import { feedbackLessons, type Request, relevanceLessons } from "./lessons.js";
import { type LessonSample, type Samples, samplesOf } from "./samples.js";
import { requestExamples, skillExamples, stageShares } from "./stage-examples.js";
import { openWorkbench } from "./workbench.js";

// Fits all of src/load/model/fitted.json. It also fits one model for each fold of repositories, without that fold's
// prompts, and leaves those in the work folder for bench/routing/conversations.ts.

const data = dataFolder("tsx bench/fit/fit.ts DATA_FOLDER [WORK_FOLDER]");
const work = workFolder();
/** The last is the model that ships, which leaves nothing out. */
const folds = Array.from({ length: FOLDS + 1 }, (_, fold) => fold);
const without = <Row extends { readonly fold?: number }>(fold: number, rows: readonly Row[]): Row[] =>
  rows.filter((row) => row.fold !== fold);

const skillModels = {
  skillWords: fitWords(skillExamples(data), 2),
  commonness: fitCommonness(skillsOf(data, "pool").map(({ skill_md }) => skill_md)),
};
Object.assign(fitted, skillModels);
const workbench = await openWorkbench(data, work);

const examples = await requestExamples(workbench);
const signature = Array.from(workbench.space.signature, (value) => Number(value.toFixed(3)));
const requestModels = folds.map((fold) => ({
  requestWords: fitWords(without(fold, examples), 0.7),
  requestVector: { signature, ...fitVector(without(fold, examples)) },
  stageShares: stageShares(without(fold, examples)),
}));

// The networks must learn how far stages can be trusted in prompts that the stage model has not seen.
const useUnseen = ({ fold = FOLDS }: Request): void => {
  Object.assign(fitted, requestModels[fold]);
};
const relevanceSamples = await samplesOf(workbench, relevanceLessons(data), useUnseen);
const feedbackSamples = await samplesOf(workbench, feedbackLessons(data), useUnseen);
await workbench.close();

const eachMode = (fit: (mode: keyof Samples) => Networks["vectors"]): Networks => ({
  keywords: fit("keywords"),
  vectors: fit("vectors"),
});
for (const fold of folds.toReversed()) {
  const relevance = eachMode((mode) => fitNetwork(without(fold, relevanceSamples[mode]), RELEVANCE_INPUTS));
  const feedback = eachMode((mode) => {
    const onTop = (sample: LessonSample): LessonSample => ({
      ...sample,
      rows: sample.feedbackRows!,
      offsets: sample.rows.map((row) => evaluate(relevance[mode], row)),
    });
    return fitNetwork(without(fold, feedbackSamples[mode]).map(onTop), FEEDBACK_INPUTS);
  });
  const model: Fitted = { ...skillModels, ...requestModels[fold]!, relevance, feedback };
  const file =
    fold < FOLDS ? join(work, `fold-${fold}.json`) : new URL("../../src/load/model/fitted.json", import.meta.url);
  writeFileSync(file, `${JSON.stringify(model)}\n`);
  console.log(`Wrote ${file}`);
}
