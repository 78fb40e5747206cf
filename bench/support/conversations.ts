import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../src/base/collections.js";
import { fitted } from "../../src/load/model/fitted.js";
import { sample, skillsOf } from "./data.js";
import { type Heard, openHook } from "./hook.js";
import { FOLDS, foldsOf, type LibraryName, librarySkills, type Prompt, realPrompts } from "./real-prompts.js";

export interface Played extends Prompt, Heard {
  /** What the hook added at the start, if this is the conversation's first prompt. */
  readonly opening: string;
  /** All skills that the conversation has been given by now, whole or as an offer. */
  readonly known: readonly string[];
  readonly topThree: readonly string[];
}

export interface Setting {
  readonly library: LibraryName;
  readonly size?: number;
  readonly taught?: boolean;
}

/** Plays real conversations through the hook. Each is routed by a model that was fitted without its author's prompts. */
export async function play(
  data: string,
  work: string,
  { library, size, taught }: Setting,
  withVectors: boolean,
): Promise<Played[]> {
  if (!existsSync(join(work, "fold-0.json"))) throw new Error("Run bench/fit/fit.ts with this work folder first.");
  const foldOf = foldsOf(data);
  const own = librarySkills(data, library);
  const skills = size === undefined ? own : size < own.length ? sample(own, size) : [...own, ...skillsOf(data, "pool")];
  const hook = await openHook({
    skills,
    work,
    withVectors,
    examples: taught ? `examples-${library}.jsonl` : undefined,
  });
  const isPresent = (id: string): boolean => skills.some((skill) => skill.id === id);
  const played: Played[] = [];
  for (let fold = 0; fold < FOLDS; fold++) {
    Object.assign(fitted, JSON.parse(readFileSync(join(work, `fold-${fold}.json`), "utf8")));
    const prompts = realPrompts(data, library).filter(({ source }) => foldOf(source) === fold);
    for (const [session, turns] of groupBy(prompts, ({ conversation }) => conversation)) {
      const start = await hook.start(session);
      const known = [...start.offered];
      for (const [at, prompt] of turns.entries()) {
        const heard = await hook.prompt(session, prompt.query);
        known.push(...heard.pasted, ...heard.offered);
        played.push({
          ...prompt,
          ...heard,
          expected: prompt.expected.filter(isPresent),
          acceptable: prompt.acceptable.filter(isPresent),
          opening: at === 0 ? start.text : "",
          known: [...known],
          topThree: await hook.topThree(prompt.query),
        });
      }
    }
  }
  await hook.close();
  return played;
}
