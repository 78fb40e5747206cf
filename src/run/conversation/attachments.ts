import { estimateTokens } from "../../base/tokens.js";
import type { History, InsertionPoint } from "./history.js";
import { CONTROL_TOOL } from "./wording.js";

export interface Attachment {
  readonly kind: "body" | "reference" | "note" | "memory";
  /** The key of the skill that takes it along when it leaves. */
  readonly owner?: string;
  /** A reference's path. */
  readonly label?: string;
  /** The keys of the skills that a note offers. */
  readonly offers?: readonly string[];
  readonly text: string;
  readonly tokens: number;
  /** Where in the history it stands. It gets one when it is first sent, and then stays put for the prompt cache. */
  anchor?: string;
}

/** The text that a conversation adds to the agent's messages. The agent's own history never holds it. */
export class Attachments {
  #items: Attachment[];

  constructor(items: readonly Attachment[] = []) {
    this.#items = items.map((item) => ({ ...item }));
  }

  get all(): readonly Attachment[] {
    return this.#items;
  }

  get tokens(): number {
    return this.#items.reduce((sum, { tokens }) => sum + tokens, 0);
  }

  add(attachment: Omit<Attachment, "tokens" | "anchor">): void {
    this.#items.push({ ...attachment, tokens: estimateTokens(attachment.text) });
  }

  remove(leaves: (attachment: Attachment) => boolean): void {
    this.#items = this.#items.filter((item) => !leaves(item));
  }

  /** Whether the history has lost a place that text was added to. */
  lostFrom(points: readonly InsertionPoint[]): boolean {
    return this.#items.some(({ anchor }) => anchor && !points.some((point) => point.anchor === anchor));
  }

  /** Anchors what is new, and returns the text for each anchor. */
  place(anchorFor: (attachment: Attachment) => string | undefined): Map<string, string> {
    const texts = new Map<string, string>();
    for (const item of this.#items) {
      item.anchor ??= anchorFor(item);
      if (item.anchor) texts.set(item.anchor, `${texts.get(item.anchor) ?? HEADING}\n\n${item.text}`);
    }
    return texts;
  }
}

/** Sets the text apart from the user's words or the tool's result that it follows. */
const HEADING = "---\n[From the skill library]";

/**
 * The messages for a model: the history with the attachments in it, and without the control calls of the skills
 * that have left. `request` is the anchor of the latest request.
 */
export function compose<Message, Result>(
  history: History<Message, Result>,
  attachments: Attachments,
  request: string | undefined,
): { messages: Message[]; cachePoints: number[] } {
  const { points, lastBatch } = history;
  const control = lastBatch.findLast((point) => point.kind === "result" && point.tool === CONTROL_TOOL)?.anchor;
  // Models rightly distrust instructions in the result of a tool that is not ours.
  const additions = attachments.place(
    ({ kind }) => control ?? (kind === "note" ? undefined : request) ?? points.at(-1)?.anchor,
  );

  // This place moves only when text is recycled, so leaving calls out voids no more of the cache than that does.
  const live = new Set([request, ...attachments.all.filter(({ owner }) => owner).map(({ anchor }) => anchor)]);
  const before = points.findIndex(({ anchor }) => live.has(anchor));
  const { messages, indexes } = history.render(additions, { tool: CONTROL_TOOL, before });

  // Recycling changes nothing before the first addition, and a request's own skills nothing before the request.
  const firstAdded = Math.min(messages.length, ...[...additions.keys()].map((anchor) => indexes.get(anchor)!));
  const ends = [firstAdded, indexes.get(request ?? "") ?? 0, messages.length];
  return { messages, cachePoints: [...new Set(ends)].filter((end) => end > 0).map((end) => end - 1) };
}
