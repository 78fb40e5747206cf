import { existsSync } from "node:fs";
import { diffWordsWithSpace } from "diff";
import { redact } from "../src/base/redact.js";
import { queriesOf, readRows } from "./support/data.js";

const USAGE = `Usage: npx tsx bench/secrets.ts FORMS DATA [--show]
FORMS is JSON Lines of {text, secret}. DATA holds agent-prompts/queries.jsonl. --show prints each miss and loss.`;

const [file, data, show] = process.argv.slice(2);
const forms = file ? readRows<{ text: string; secret: string }>(file) : [];
const folder = data && existsSync(`${data}/routing`) ? `${data}/routing` : data;
const prompts = folder ? queriesOf(folder, "agent-prompts").map(({ query }) => query) : [];
if (forms.length === 0 || prompts.length === 0 || forms.some(({ text, secret }) => !text.includes(secret))) {
  console.error(`${USAGE}\nEach text must hold its secret.`);
  process.exit(2);
}

const PIECE = 8;

/** Whether eight characters in a row of the secret are left, other than where the text has them anyway. */
function leaksPiece(text: string, secret: string): boolean {
  const [masked, around] = [redact(text), text.replaceAll(secret, " ")];
  const pieces = Array.from({ length: secret.length - PIECE + 1 }, (_, at) => secret.slice(at, at + PIECE));
  return [secret, ...pieces].some((piece) => masked.includes(piece) && !around.includes(piece));
}

const share = (part: number, whole: number): string => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)} %)`;

const kept = forms.filter(({ text, secret }) => redact(text).includes(secret));
const leaking = forms.filter(({ text, secret }) => leaksPiece(text, secret));
// The prompts were published without secrets, so every change counts as a loss.
const changed = prompts.filter((prompt) => redact(prompt) !== prompt);

console.log(`Secrets masked: ${share(forms.length - kept.length, forms.length)}`);
console.log(`  with no ${PIECE} characters in a row left: ${share(forms.length - leaking.length, forms.length)}`);
console.log(`Real prompts that lose text: ${share(changed.length, prompts.length)}`);
if (show) {
  for (const { text } of leaking) console.log(`left: ${JSON.stringify(redact(text))}`);
  for (const prompt of changed) {
    const lost = diffWordsWithSpace(prompt, redact(prompt)).flatMap(({ removed, value }) => (removed ? value : []));
    console.log(`lost: ${JSON.stringify(lost)}`);
  }
}
