import { isGoingOn } from "./intent/going-on.js";
import { gistShareOf } from "./intent/pasted.js";
import type { Intent } from "./intent/read-intent.js";
import { rank } from "./rank.js";
import type { Indexes, Recall } from "./recall.js";

/** From this chance by keywords on, the vector hardly ever changes the best skill. */
const SETTLED = 0.85;
/** The vector has little say in a request of which less than this share is embedded, and a lower chance will do. */
const LONG = { share: 1 / 3, settled: 0.5 };
/** A skill that is more foreign to the request than this was found by a stray word, such as a tool's name. */
const MOST_FOREIGN = 0.3;

/**
 * Whether embedding the request could change what loads. That takes several times as long as all the rest of routing.
 * A request for which keywords find nothing always needs it: other wordings are what the model is for.
 */
export function needsVector(indexes: Indexes, { words, called }: Intent, byKeywords: () => Recall): boolean {
  const { experience, snapshot, settings } = indexes;
  // A mark or a failure also counts for the same request in other words.
  if (experience?.marks.length) return true;
  if (called.length > 0 || isGoingOn(words)) return false;
  const recalled = byKeywords();
  const [leader] = rank(indexes, recalled);
  if (!leader) return true;
  if (recalled.candidates.find(({ position }) => position === leader.position)!.foreign > MOST_FOREIGN) return true;
  const record = experience?.recordOf(snapshot.keys()[leader.position]!);
  if (record && record.streak < record.runs) return true;
  return leader.chance < (gistShareOf(words) < LONG.share ? LONG.settled : Math.max(SETTLED, settings.sureConfidence));
}
