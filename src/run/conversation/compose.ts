import type { History } from "../history/history.js";
import type { Attachments } from "./attachments.js";
import { CONTROL_TOOL } from "./wording.js";

/**
 * The messages for a model: the history with the attachments in it, and without the control calls of the skills
 * that have left. `request` is the anchor of the latest request.
 */
export function compose<Message, Result>(
  history: History<Message, Result>,
  attachments: Attachments,
  request: string | undefined,
): { messages: Message[]; cachePoints: number[] } {
  const { places, lastBatch } = history;
  const control = lastBatch.findLast((place) => place.kind === "result" && place.tool === CONTROL_TOOL)?.anchor;
  // Models rightly distrust instructions in the result of a tool that is not ours.
  const additions = attachments.place(
    ({ kind }) => control ?? (kind === "note" ? undefined : request) ?? places.at(-1)?.anchor,
  );

  // This place moves only when text is recycled, so leaving calls out voids no more of the cache than that does.
  const live = new Set([request, ...attachments.all.filter(({ owner }) => owner).map(({ anchor }) => anchor)]);
  const before = places.findIndex(({ anchor }) => live.has(anchor));
  const { messages, indexes } = history.render(additions, { tool: CONTROL_TOOL, before });

  // Recycling changes nothing before the first addition, and a request's own skills nothing before the request.
  const firstAdded = Math.min(messages.length, ...[...additions.keys()].map((anchor) => indexes.get(anchor)!));
  const ends = [firstAdded, indexes.get(request ?? "") ?? 0, messages.length];
  return { messages, cachePoints: [...new Set(ends)].filter((end) => end > 0).map((end) => end - 1) };
}
