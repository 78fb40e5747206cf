import { join } from "node:path";
import { separatePasted } from "../../src/load/intent/pasted.js";
import { normalized } from "../../src/load/keywords/terms.js";
import { requestFeatures, STAGES, skillFeatures } from "../../src/load/model/stages.js";
import { parseSkill } from "../../src/skill/parse-skill.js";
import { evenRows, type LabelledQuery, queriesOf, readRows, sample, skillsOf } from "../support/data.js";
import { assembledIds, foldsOf, ownRows, realPrompts } from "../support/real-prompts.js";
import type { TextExample } from "./fit-text-model.js";
import { shortRequests, writtenPrompts } from "./short-requests.js";
import type { Workbench } from "./workbench.js";

interface StageLabel {
  readonly id: string;
  readonly stages: readonly string[];
}

interface PromptLabel extends StageLabel {
  /** 2 for work that a method would help, 1 for a routine task, and 0 for none. */
  readonly size: number;
}

interface SkillLabel extends StageLabel {
  readonly scope: "general" | "specific" | "other";
}

/** The first stage of a label is the main one. */
const stageTargets = (stages: readonly string[]): number[] =>
  STAGES.map((stage) => (stages[0] === stage ? 1 : stages.includes(stage) ? 0.7 : 0));

/** The skills of the assembled libraries are left out, so that routing meets them as it meets a user's. */
export function skillExamples(data: string): TextExample[] {
  const leftOut = new Set([...assembledIds().values()].flat());
  const published = ownRows<SkillLabel & { set: string }>("skill-stages.jsonl")
    .filter(({ id }) => !leftOut.has(id))
    .map((label) => ({
      ...parseSkill(skillsOf(data, label.set).find(({ id }) => id === label.id)!.skill_md, label.id).fields,
      ...label,
    }));
  const written = ownRows<SkillLabel & { name: string; description: string }>("written-skills.jsonl");
  return [...published, ...written].map(({ name, description, stages, scope }, at) => ({
    features: skillFeatures({ name, description, whenToUse: "" }),
    targets: [...stageTargets(stages), Number(scope === "general"), Number(scope !== "other")],
    weight: scope === "general" && at < published.length ? 2 : 1,
  }));
}

interface Origin {
  /** The fold whose model leaves it out. */
  readonly fold?: number;
  readonly isReal?: boolean;
}

export async function requestExamples({ data, pointOf }: Workbench): Promise<(TextExample & Origin)[]> {
  const examples: (TextExample & Origin)[] = [];
  const add = async (text: string, targets: TextExample["targets"], weight: number, origin?: Origin): Promise<void> => {
    const parts = separatePasted(normalized(text));
    const { vector } = await pointOf(parts.words);
    examples.push({ features: requestFeatures(parts), vector, targets, weight, ...origin });
  };

  const foldOf = foldsOf(data);
  const prompts = realPrompts(data, "public");
  const choices = readRows<LabelledQuery>(join(data, "agent-prompts", "choices.jsonl"));
  const byId = new Map([...prompts, ...choices].map((row) => [row.id, row]));
  for (const { id, size, stages } of ownRows<PromptLabel>("prompt-stages.jsonl")) {
    const { query, source, expected } = byId.get(id)!;
    const substantial = prompts.includes(byId.get(id) as never)
      ? (Number(size === 2) + Math.min(1, expected.length)) / 2
      : 0.8 * Number(size === 2);
    await add(query, [...stageTargets(stages), substantial], 1.5, { fold: foldOf(source!), isReal: true });
  }
  for (const { query, size, stages, fold } of [...writtenPrompts(), ...shortRequests()]) {
    await add(query, [...stageTargets(stages), 0.8 * Number(size === 2)], 1, { fold });
  }

  const everyday = [
    ...evenRows(queriesOf(data, "clinc-negatives")),
    ...sample(queriesOf(data, "toole-single", "feedback.jsonl"), 500),
  ];
  for (const { query } of everyday) await add(query, [...stageTargets([]), undefined], 1);
  return examples;
}

/** Of the real prompts that a method would help, the share that is of each stage. */
export function stageShares(examples: readonly (TextExample & Origin)[]): number[] {
  const real = examples.filter(({ isReal }) => isReal).map(({ targets }) => targets as number[]);
  const total = (part: (targets: number[]) => number): number =>
    real.reduce((sum, targets) => sum + part(targets) * targets[STAGES.length]! ** 2, 0);
  return STAGES.map((_, stage) => Number((total((targets) => targets[stage]!) / total(() => 1)).toFixed(3)));
}
