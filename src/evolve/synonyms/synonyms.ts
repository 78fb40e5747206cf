import { z } from "zod";
import { textOf } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import { redact } from "../../base/redact.js";
import type { SkillProfile } from "../../library/catalog.js";
import { readSkillFiles } from "../../library/skill-files.js";
import { followUpOf } from "../../load/intent/follow-up.js";
import { separatePasted } from "../../load/intent/pasted.js";
import { askForJson } from "../../models/ask-for-json.js";
import { openLanguageModel } from "../../models/language-model.js";
import { findMarks } from "../../records/marks.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { describePatch, patchFiles } from "../generate/draft.js";
import { openProposal } from "../register/open-proposal.js";
import { approveProposal } from "../register/review.js";
import { keyPhrases } from "./key-phrases.js";
import { messages } from "./messages.js";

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
      workspace.notice(messages.modelFailed({ reason: textOf(error) }));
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

export interface AddedSynonyms {
  readonly skill: string;
  readonly synonyms: readonly string[];
  /** The proposal that carries the change. */
  readonly proposal: string;
  /** False if the checks refused it, as when it would draw requests away from another skill. */
  readonly registered: boolean;
  readonly reason: Text;
}

/** Writes synonyms into a skill at its author's request, as a change that `rollback` undoes. */
export async function addSynonyms(
  workspace: Workspace,
  name: string,
  synonyms: readonly string[],
): Promise<AddedSynonyms> {
  const profile = (await workspace.catalog.current()).get(name);
  const before = readSkillFiles(profile.path, workspace.settings);
  const patch = { kind: "add-synonyms", synonyms } as const;
  const { proposal } = await openProposal(workspace, {
    skill: profile.name,
    files: patchFiles(before, [patch]),
    summary: describePatch(patch),
    origin: "propose",
  });
  const { id, registered, reason } =
    proposal.status === "rejected" ? proposal : await approveProposal(workspace, proposal.id);
  return { skill: profile.name, synonyms, proposal: id, registered, reason };
}

export interface Misses {
  readonly profile: SkillProfile;
  /** Requests that the skill served, or that a person gave it, and that its own text does not find. Newest first. */
  readonly missed: readonly string[];
  /** Requests of other skills, which a synonym of this one must not match. */
  readonly others: readonly string[];
}

const TASKS_READ = 2_000;
const REQUESTS_ROUTED = 300;
const LONGEST_REQUEST = 300;

/** `only` is a skill's key. */
export async function findMisses(workspace: Workspace, only?: string): Promise<Misses[]> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const marked = (await findMarks(store)).map(({ query, expected }) => ({ text: query, names: expected }));
  const served = (await findTasks(store, { limit: TASKS_READ }))
    .filter(({ outcome }) => outcome !== "failure")
    .map(({ task, skills }) => ({
      text: task,
      names: skills.filter((use) => !use.inferred).map(({ skill }) => skill),
    }));

  const needs = new Map<string, SkillProfile[]>();
  for (const { text, names } of [...marked, ...served]) {
    const { words } = separatePasted(text);
    const profiles = names.flatMap((name) => snapshot.find(name) ?? []);
    if (!words || words.length > LONGEST_REQUEST || followUpOf(words) || needs.has(words)) continue;
    if (profiles.length > 0) needs.set(words, profiles);
  }

  const isExamined = ({ key, manualOnly, resident }: SkillProfile): boolean =>
    !manualOnly && !resident && (only === undefined || key === only);
  const asked = [...needs].filter(([, profiles]) => profiles.some(isExamined)).slice(0, REQUESTS_ROUTED);
  const missed = new Map<SkillProfile, string[]>();
  for (const [done, [request, profiles]] of asked.entries()) {
    workspace.progress({ activity: messages.routing(), done: done + 1, total: asked.length });
    const { skills, dependencies } = await workspace.router.route(request, { feedback: false, rerank: false });
    const found = new Set([...skills, ...dependencies].map(({ name }) => name));
    for (const profile of profiles.filter((each) => isExamined(each) && !found.has(each.name))) {
      missed.set(profile, [...(missed.get(profile) ?? []), request]);
    }
  }
  return [...missed]
    .sort(([, one], [, other]) => other.length - one.length)
    .map(([profile, requests]) => ({
      profile,
      missed: requests,
      others: [...needs].filter(([, profiles]) => !profiles.includes(profile)).map(([request]) => request),
    }));
}
