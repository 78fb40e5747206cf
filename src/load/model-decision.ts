import { invalid, textOf } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import { openLanguageModel } from "../models/language-model.js";
import { distinctSkills, isRequired, type Judged } from "./choose.js";
import { separatePasted } from "./intent/pasted.js";
import { messages } from "./messages.js";
import type { Indexes } from "./recall.js";
import { pick, restate } from "./rerank.js";
import { route } from "./route.js";
import type { RouteOptions } from "./routing.js";
import { grounds, verdicts } from "./verdicts.js";

const OFFERED_BY_REQUEST = 8;
const OFFERED_BY_TASK = 4;
/** The score that the model's first choice is given at least. */
const PICKED_SCORE = 0.9;

/** Lets the language model restate the request and choose among the candidates. `local` stands if it fails or is late. */
export async function decideWithModel(
  environment: Environment,
  indexes: Indexes,
  { request, options, local }: { request: string; options: RouteOptions; local: readonly Judged[] },
): Promise<readonly Judged[]> {
  const { settings, notice } = environment;
  const signal = AbortSignal.timeout(settings.rerankTimeoutMs);
  try {
    const model = await openLanguageModel(environment);
    if (!model) throw invalid(messages.noLanguageModel());
    const talk = { request: separatePasted(request).words, recent: options.recent ?? [] };
    const pool = new Map(local.slice(0, OFFERED_BY_REQUEST).map((skill) => [skill.position, skill]));
    for (const task of await restate(model, talk, signal)) {
      // Only the user's own words can invoke a skill.
      const found = (await route(indexes, task, { stage: options.stage, k: 1 })).filter((skill) => !isRequired(skill));
      for (const skill of found.slice(0, OFFERED_BY_TASK))
        if (!pool.has(skill.position)) pool.set(skill.position, skill);
    }
    const first = local.filter(isRequired);
    const offered = [...pool.values()].filter((skill) => !isRequired(skill));
    if (offered.length === 0) return local;

    const profiles = offered.map(({ position }) => indexes.snapshot.at(position));
    const room = Math.max(0, (options.k ?? settings.k) - first.length);
    const picked = (await pick(model, talk, profiles, signal)).slice(0, room).map(({ position }) => position);
    const top = Math.max(PICKED_SCORE, ...offered.map(({ score }) => score));
    const chosen = picked.map((position, place): Judged => {
      const verdict = verdicts.chosen({ ground: grounds.picked() });
      return { ...pool.get(position)!, score: top * 0.99 ** place, chosen: true, sure: true, verdict };
    });
    const passed = offered.map((skill): Judged => {
      const verdict = verdicts.passedOver();
      return { ...skill, score: skill.score * settings.minConfidence, chosen: false, sure: false, verdict };
    });
    return distinctSkills([...first, ...chosen, ...passed.sort((one, other) => other.score - one.score)]);
  } catch (error) {
    const cause = signal.aborted ? messages.languageModelLate({ limit: settings.rerankTimeoutMs }) : textOf(error);
    notice(messages.withoutLanguageModel({ cause }));
    return local;
  }
}
