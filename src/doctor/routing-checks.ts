import { firstOf, quotation } from "../base/messages/catalogue.js";
import { suggestSynonyms } from "../evolve/synonyms/synonyms.js";
import { recentRequests } from "../records/requests.js";
import { type LibraryCheck, suggestionFor } from "./check.js";
import { exampleRequests, measure } from "./eval/evaluate-routing.js";
import { messages } from "./messages.js";

const EXAMPLES = 3;
const REQUESTS_READ = 1_000;
const REQUESTS_ROUTED = 100;
/** A skill came near if it had this share of the confidence that it needed. */
const NEAR = 0.4;

const missedRequests: LibraryCheck = {
  id: "missed-requests",
  title: messages.missedTitle(),
  gain: 20,
  async run(workspace, snapshot) {
    return (await suggestSynonyms(workspace)).map(({ skill, missed, synonyms }) => {
      const remedy =
        synonyms.length > 0
          ? messages.addSynonyms({ skill, synonyms: synonyms.map(quotation) })
          : messages.describeBetter();
      return suggestionFor(
        snapshot.get(skill),
        messages.missed({ requests: firstOf(missed.map(quotation), EXAMPLES), remedy }),
      );
    });
  },
};

const nearMisses: LibraryCheck = {
  id: "near-misses",
  title: messages.nearMissTitle(),
  gain: 4,
  async run(workspace, snapshot) {
    const logged = await recentRequests(await workspace.store(), REQUESTS_READ);
    const unanswered = logged.filter(({ request, loaded, candidates }) => request && !loaded[0] && candidates[0]);
    const bySkill = new Map<string, string[]>();
    for (const request of [...new Set(unanswered.map((each) => each.request))].slice(0, REQUESTS_ROUTED)) {
      const { skills, candidates } = await workspace.router.route(request, { rerank: false });
      const [best] = candidates;
      if (skills.length > 0 || !best || best.score < NEAR * workspace.settings.minConfidence) continue;
      bySkill.set(best.name, [...(bySkill.get(best.name) ?? []), request]);
    }
    return [...bySkill].map(([skill, requests]) => {
      return suggestionFor(
        snapshot.get(skill),
        messages.nearMiss({ requests: firstOf(requests.map(quotation), EXAMPLES), skill }),
      );
    });
  },
};

/** Routing them all would take minutes in a large library. */
const EXAMPLES_ROUTED = 1_000;
const CONFUSED_FROM = 3;

const confusedPairs: LibraryCheck = {
  id: "confused",
  title: messages.confusedTitle(),
  gain: 15,
  async run(workspace, snapshot) {
    const requests = (await exampleRequests(workspace)).filter(({ expected }) => expected).slice(-EXAMPLES_ROUTED);
    const { confusedPairs } = await measure(workspace, requests, { k: 1, heldOut: true, rerank: false });
    return confusedPairs
      .filter(({ count }) => count >= CONFUSED_FROM)
      .map(({ expected, got, count }) =>
        suggestionFor(snapshot.get(expected), messages.confused({ other: got, count })),
      );
  },
};

export const routingChecks: readonly LibraryCheck[] = [missedRequests, confusedPairs, nearMisses];
