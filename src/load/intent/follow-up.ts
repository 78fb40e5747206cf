import { isGoingOn } from "./going-on.js";

/**
 * How a request leans on the one before. `go-on` adds nothing to it; `again` repeats it with a change; `maybe` could be
 * either that or a new request, and is taken as one only if it finds no skill by itself.
 */
export type FollowUp = "go-on" | "again" | "maybe";

const AGAIN =
  /\b(?:(?:do|run|try|repeat) (?:the same|that|it again|this again)|same (?:thing|again|for|with|but|as (?:before|above))|(?:likewise|ditto|repeat|redo|again|once more) (?:for|with|on|but))\b|同样|同上|照做|照旧|照样|照这个|也一样|也这[么样]|也[来做弄跑]一|再[来做跑]一|继续|接着/i;
const MAYBE =
  /^(?:(?:ok(?:ay)?|good|great|thanks)\W+)?(?:what about|how about|and |now |also |but |again\b|continue |go on |make it )|\b(?:too|as well|instead|again)\W*$|呢[？?]?$|^(?:那|还有|再|换成|改成)/i;
const LONGEST = 120;

export function followUpOf(words: string): FollowUp | undefined {
  if (isGoingOn(words)) return "go-on";
  if (words.length > LONGEST) return undefined;
  return AGAIN.test(words) ? "again" : MAYBE.test(words) ? "maybe" : undefined;
}

/** The last of the earlier requests that says by itself what it wants, or failing that the first that says anything. */
export function antecedentIn(recent: readonly string[]): string | undefined {
  return recent.findLast((turn) => turn.trim() && !followUpOf(turn)) ?? recent.find((turn) => !isGoingOn(turn));
}
