import { byLabel } from "./secrets/by-label.js";
import { byRandomness } from "./secrets/by-randomness.js";
import { byShape } from "./secrets/by-shape.js";
import { shortened } from "./text.js";

const MASK = "[redacted]";

/**
 * Masks keys, passwords and personal numbers. It runs on all text before it is stored or sent to a model to learn from.
 * In every rule each repeat is bounded, or cannot start twice in one word, so hostile text takes linear time.
 */
export function redact(text: string): string {
  const plain = inPlainPunctuation(text);
  const spans = [...byLabel(plain), ...byShape(plain), ...byRandomness(plain)].sort(([one], [other]) => one - other);
  let clean = "";
  let done = 0;
  for (const [start, end] of spans) {
    if (start > done || !clean) clean += text.slice(done, start) + MASK;
    done = Math.max(done, end);
  }
  return clean + text.slice(done);
}

/** The text without JSON's escapes, Markdown's emphasis and typographic marks. Every character keeps its place. */
function inPlainPunctuation(text: string): string {
  return text
    .replace(/\\n|\r\n/g, "\n ")
    .replace(/\\[rt\n]|(?<![\w*])\*\*(?!\*)|(?<!\*)\*\*(?![\w*])/g, "  ")
    .replace(/\\{1,3}"/g, (escaped) => '"'.repeat(escaped.length))
    .replace(/[`“”‘’「」『』【】]/g, '"')
    .replace(/[：＝\u3000\u00a0]/g, (wide) => wide.normalize("NFKC"));
}

/** Redacts, then keeps the start and the end, which is where errors show. Cutting first could split a secret. */
export function redactWithin(text: string, limit: number): string {
  return shortened(redact(text), limit);
}
