import { contentHash } from "../../base/hash.js";
import type { SkillProfile } from "../../library/catalog.js";
import { installerOf } from "../../library/provenance.js";
import { findMarks } from "../../records/marks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { readTarget } from "../generate/target.js";
import type { Quote } from "../register/proposals.js";
import { keyPhrases } from "../synonyms/key-phrases.js";
import { findMisses } from "../synonyms/synonyms.js";
import { BY_TEXT } from "../verify/routing-screen.js";
import { type Change, descriptionField, type Evidence, type Lead, opening, RECORDS_ARE_DATA } from "./lead.js";
import { messages } from "./messages.js";

const SHOWN = 10;

const QUESTION = `An AI agent's skills are chosen by their descriptions. The one below was not found for the requests under "missed", and was chosen for those under "unwanted".

If they show that the description is too narrow or too wide for what the skill does, write a new one. Keep its language and what it says rightly. Add the kind of request that it missed, in everyday words, or end it with "Not for …". Propose nothing if the requests make sense only within their conversations, or ask for what the skill does not do.`;

/** Wider or narrower descriptions, from requests that missed their skill, or that the user marked as not its own. */
export async function routingLeads(workspace: Workspace, { tasks, isSettled }: Evidence): Promise<Lead[]> {
  const snapshot = await workspace.catalog.current();
  const marks = await findMarks(await workspace.store());
  const records: Quote[] = [
    ...marks.map(({ id, query }) => ({ task: id, text: query })),
    ...tasks.map(({ id, task }) => ({ task: id, text: task })),
  ];
  const misses = new Map((await findMisses(workspace)).map((miss) => [miss.profile.key, miss]));
  const unwantedBy = new Map<string, string[]>();
  for (const { query, expected, not } of marks.slice(0, workspace.settings.screenRequests)) {
    for (const { name, key } of (await workspace.router.route(query, BY_TEXT)).skills) {
      const isUnwanted = not.includes(name) || (not.length === 0 && !expected.includes(name));
      if (isUnwanted) unwantedBy.set(key, [...(unwantedBy.get(key) ?? []), query]);
    }
  }

  const leads: Lead[] = [];
  for (const key of new Set([...misses.keys(), ...unwantedBy.keys()])) {
    const profile = snapshot.withKey(key)!;
    const subjectOf = (request: string): string => `routing ${key} ${contentHash(request)}`;
    const fresh = (requests: readonly string[] = []): string[] =>
      requests.filter((request) => !isSettled(subjectOf(request))).slice(0, SHOWN);
    const [missed, unwanted] = [fresh(misses.get(key)?.missed), fresh(unwantedBy.get(key))];
    const requests = [...missed, ...unwanted];
    const target =
      requests.length >= workspace.settings.minFailures &&
      !installerOf(workspace, profile) &&
      (await readTarget(workspace, key));
    if (!target) continue;
    const others = misses.get(key)?.others ?? [];
    leads.push({
      subjects: requests.map(subjectOf),
      sources: records.filter(({ text }) => requests.some((request) => text.includes(request))),
      target,
      plain: plainDescription(profile, target.chinese, missed, unwanted, others),
      question: `${QUESTION}\n\n<skill>\n${target.text.slice(0, 3_000)}\n</skill>\n\n${RECORDS_ARE_DATA}\n${JSON.stringify({ missed, unwanted })}`,
      fields: { description: descriptionField },
    });
  }
  return leads;
}

/** Only a phrase that several of the requests share says what kind they are. */
function plainDescription(
  { description }: SkillProfile,
  chinese: boolean,
  missed: readonly string[],
  unwanted: readonly string[],
  others: readonly string[],
): Change[] {
  const having = (requests: readonly string[], phrase: string): string[] =>
    requests.filter((request) => request.toLowerCase().includes(phrase));
  const shared = (requests: readonly string[], elsewhere: readonly string[]): string[] =>
    keyPhrases(requests, [description, ...elsewhere], 3).filter((phrase) => having(requests, phrase).length > 1);
  const [wider, narrower] = [shared(missed, [...others, ...unwanted]), shared(unwanted, missed)];
  const quotes = new Set([...wider, ...narrower].flatMap((phrase) => having([...missed, ...unwanted], phrase)));
  if (quotes.size === 0) return [];
  const sentences = [
    description,
    wider.length > 0 && (chinese ? `也用于：${wider.join("、")}。` : `Also for: ${wider.join(", ")}.`),
    narrower.length > 0 && (chinese ? `不适用于${narrower.join("、")}。` : `Not for ${narrower.join(", ")}.`),
  ];
  const why = messages.misrouted({ count: quotes.size });
  return [
    { why, quotes: [...quotes].map((request) => opening(request)), description: sentences.filter(Boolean).join(" ") },
  ];
}
