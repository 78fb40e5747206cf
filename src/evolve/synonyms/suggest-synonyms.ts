import { z } from "zod";
import { messageOf } from "../../base/errors.js";
import { redact } from "../../base/redact.js";
import { askForJson } from "../../models/ask-for-json.js";
import { openLanguageModel } from "../../models/language-model.js";
import type { Workspace } from "../../workspace/workspace.js";
import { keyPhrases } from "./key-phrases.js";
import { findMisses, type Misses } from "./missed-requests.js";

export interface SynonymSuggestion {
  readonly skill: string;
  /** Its SKILL.md. */
  readonly path: string;
  /** Real requests that needed the skill and that its text does not find. */
  readonly missed: readonly string[];
  readonly synonyms: readonly string[];
}

const FROM_REQUESTS = 5;
const FROM_MODEL = 8;
const REQUESTS_SHOWN = 10;
const SKILLS_ASKED = 20;
const MODEL_TIMEOUT_MS = 30_000;
const PLAIN_PHRASE = /^[\p{L}\p{N}][\p{L}\p{N} '’-]{1,39}$/u;

const INSTRUCTIONS = `A skill for an AI agent was not found by the requests in "missed".
Give short everyday phrases, of two to four words, that people would use to ask for this skill and for no other.
Give as many in English as in Chinese, ${FROM_MODEL} at most. Answer with JSON alone: {"synonyms": ["..."]}.`;

/** Synonyms in the words of the requests that missed. A language model, if one is set, adds the other language. */
export async function suggestSynonyms(workspace: Workspace, skill?: string): Promise<SynonymSuggestion[]> {
  const only = skill === undefined ? undefined : (await workspace.catalog.current()).get(skill).key;
  const suggestions: SynonymSuggestion[] = [];
  let asksLeft = SKILLS_ASKED;
  for (const misses of await findMisses(workspace, only)) {
    const { profile, missed, others } = misses;
    const written = await (asksLeft-- > 0 ? askModel(workspace, misses) : Promise.resolve([])).catch((error) => {
      workspace.notice(`The language model proposed no synonyms: ${messageOf(error)}`);
      asksLeft = 0;
      return [];
    });
    const taken = [...profile.synonyms, ...others].join("\n").toLowerCase();
    const synonyms = [...new Set([...keyPhrases(missed, others, FROM_REQUESTS), ...written])].filter(
      (phrase) => !taken.includes(phrase.toLowerCase()),
    );
    suggestions.push({ skill: profile.name, path: profile.file, missed, synonyms });
  }
  return suggestions;
}

async function askModel(workspace: Workspace, { profile, missed }: Misses): Promise<string[]> {
  const model = await openLanguageModel(workspace);
  if (!model) return [];
  const data = {
    name: profile.name,
    description: redact(profile.description),
    missed: missed.slice(0, REQUESTS_SHOWN),
  };
  const answer = z.object({ synonyms: z.array(z.string()) });
  const { synonyms } = await askForJson(model, INSTRUCTIONS, data, answer, AbortSignal.timeout(MODEL_TIMEOUT_MS));
  return synonyms.filter((phrase) => PLAIN_PHRASE.test(phrase)).slice(0, FROM_MODEL);
}
