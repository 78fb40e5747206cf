import { english, type Message } from "../base/messages/message.js";
import type { Candidate, Routing } from "../load/routing.js";
import type { NewRequest, Reason } from "../records/task.js";

const CANDIDATES_KEPT = 3;

/** What the log keeps of a routing. The caller adds what it loaded and offered. */
export function loggedRouting({ skills, candidates }: Routing): Pick<NewRequest, "candidates" | "reasons"> {
  return { candidates: candidates.slice(0, CANDIDATES_KEPT).map(({ key }) => key), reasons: skills.map(reasonOf) };
}

/** It holds none of the user's words, which only the request's own text may. */
function reasonOf({ name, score, sure, why }: Candidate): Reason {
  // A skill that was named, marked or carried over was not ranked.
  const channels = score < 1 ? Object.entries(why?.channels ?? {}) : [];
  const [strongest] = channels.sort(([, one], [, other]) => other - one);
  return {
    skill: name,
    score,
    sure,
    verdict: why && english((why.verdict as Message).fields.ground as Message),
    channel: strongest?.[0],
  };
}
