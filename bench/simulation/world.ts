// A made-up world in which the true effect of every line of a skill is known. No language model takes part.

import { contentHash } from "../../src/base/hash.js";
import { seededRandom } from "../../src/base/random.js";
import type { Draft } from "../../src/evolve/generate/draft.js";
import type { SkillFile } from "../../src/library/skill-files.js";

export interface Kind {
  readonly name: string;
  readonly words: readonly string[];
  /** The success rate with no skill. */
  readonly base: number;
}

const KINDS = 120;
export const STARTING_SKILLS = 8;
const EFFECT = 0.2;
const WRONG_SKILL = -0.1;
/** Of the proposer's lines, these shares help and harm. The rest do nothing. */
const [HELPFUL, HARMFUL] = [0.35, 0.3];

type Random = () => number;
const pick = <Item>(items: readonly Item[], random: Random): Item => items[Math.floor(random() * items.length)]!;
const wordFrom = (random: Random): string =>
  Array.from({ length: 4 }, () => pick([..."bdfgklmnprtvz"], random) + pick([..."aiou"], random)).join("");

const naming = seededRandom(1);
export const kinds: readonly Kind[] = Array.from({ length: KINDS }, () => {
  const words = Array.from({ length: 5 }, () => wordFrom(naming));
  return { name: words[0]!, words, base: 0.2 + 0.75 * naming() ** 2 };
});

export const kindOf = (task: string): Kind => kinds.find(({ name }) => task.includes(name))!;

/** The first kinds are the commonest. */
export function nextTask(random: Random, number: number): string {
  const { name, words } = kinds[Math.floor(KINDS * random() ** 2)]!;
  return `Please ${name} the ${pick(words.slice(1, 3), random)} ${pick(words.slice(3), random)} for order ${number}`;
}

export function chanceOfSuccess(task: string, skillText: string | undefined): number {
  const { name, base } = kindOf(task);
  const count = (mark: string): number => skillText!.split(mark).length - 1;
  const effect = !skillText
    ? 0
    : skillText.includes(name)
      ? EFFECT * (count("[helps]") - count("[harms]"))
      : WRONG_SKILL;
  const difficulty = 0.3 * (Number.parseInt(contentHash(task).slice(0, 2), 16) / 255 - 0.5);
  return Math.min(0.97, Math.max(0.02, base + effect + difficulty));
}

export function skillText(name: string, { words }: Kind, lines: readonly string[]): string {
  return `---\nname: ${name}\ndescription: Use to ${words[0]} a ${words.slice(1).join(", ")}.\n---\n\n${lines.join("\n")}\n`;
}

export interface Failure {
  readonly id: string;
  readonly task: string;
  /** The skill of this kind that was loaded, if one was. */
  readonly skill?: { readonly key: string; readonly text: string; readonly version: string };
}

/** Drafts after any one failure: a patch, a new skill, a copy of the skill at hand, or a catch-all. */
export function overEagerDraft({ id, task, skill }: Failure, random: Random): Draft {
  const line = (): string => {
    const luck = random();
    return `- ${wordFrom(random)} [${luck < HELPFUL ? "helps" : luck < HELPFUL + HARMFUL ? "harms" : "idle"}]`;
  };
  const kind = kindOf(task);
  const name = `${kind.name}-${id}`;
  const filesOf = (text: string): SkillFile[] => [{ path: "SKILL.md", content: Buffer.from(text), executable: false }];
  const common = {
    patches: [],
    evidence: [id],
    related: [],
    idea: id,
    origin: "model",
    summary: "Simulated.",
  } as const;
  const urge = random();
  if (skill && urge < 0.65) {
    const files = filesOf(`${skill.text}${line()}\n`);
    return { ...common, skill: skill.key, parent: skill.version, files, rootCause: "missing-step" };
  }
  // No two drafts for one kind of task describe it in quite the same words.
  const dropped = pick(kind.words.slice(1), random);
  const reworded = { ...kind, words: [...kind.words.filter((word) => word !== dropped), wordFrom(random)] };
  const catchAll = `---\nname: helper-${id}\ndescription: Handles all kinds of tasks.\n---\n\n${line()}\n`;
  const [skillName, text] =
    urge > 0.9 ? [`helper-${id}`, catchAll] : [name, skillText(name, reworded, [line(), line()])];
  return { ...common, skill: skillName, parent: null, files: filesOf(text), rootCause: "uncovered-task" };
}
