import { estimateTokens } from "../../base/tokens.js";
import type { Place } from "../history/history.js";

export interface Attachment {
  readonly kind: "body" | "reference" | "note" | "memory";
  /** The key of the skill that takes it along when it leaves. */
  readonly owner?: string;
  /** A reference's path. */
  readonly label?: string;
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
  lostFrom(places: readonly Place[]): boolean {
    return this.#items.some(({ anchor }) => anchor && !places.some((place) => place.anchor === anchor));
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
