import { KEY_NAME, PASSWORD_NAME, SECRET_NAME, USER_NAME } from "./names.js";
import { type Span, spansOf, type Test } from "./spans.js";
import { isCalledAnId, isHex, isUnusual, looksLikePassword, looksRandom } from "./words.js";

const LONG_WORD = /(?<![\w+/.~-])[\w+/.~-]{19,}[\w+/-]={0,2}/dg;
const WORD_WITH_DIGIT_OR_SYMBOL =
  /(?<![\w!@#$%^&*+?.~\\-]|\/\S{0,60}\/)(?=[\w.-]{0,40}[\d!@#$%^&*])[\w!@#$%^&*+?.~-]{5,63}[\w!@#$%^&*](?![\w/(])/dg;

/** The random ids of model providers, payment services and GitHub, and the hashes in lock files. */
const ID =
  /^(?:(?:srv)?toolu|tooluse|call|msg|req|resp|rs|fc|chatcmpl|run|thread|asst|file|org|proj|user|cus|pi|ch|sub|evt|price|prod|acct|dpl|sha\d+|[A-Z]{1,4}(?=_kw))[_-](?!.*secret)/;

const PASSWORD = new RegExp(String.raw`${PASSWORD_NAME}|\b(?:creds|credentials|log ?in (?:as|with))\b|登[录陆入]`, "i");
const KEY = new RegExp(String.raw`${KEY_NAME}|\bkey\b`, "i");
const ACCESS = new RegExp(
  String.raw`${SECRET_NAME}|${USER_NAME}|\b(?:sign in|auth|ssh|wi-?fi)\b|登[录陆入]|\s-u \w`,
  "i",
);

/** A hexadecimal word needs talk of a key beside it. At a line's start it is a hash, as in `git log`. */
const isKey: Test = (word, before, after) => {
  if (!isHex(word)) return looksRandom(word);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const explanation = /^["']? ?(?:as|is|for|是|作为|这个).{0,30}/.exec(after)?.[0] ?? "";
  return /\S/.test(line) && KEY.test(line.slice(-50) + explanation);
};

/** The less a word looks like a password, the nearer and plainer the talk of one must be. */
const isPassword: Test = (word, before, after) => {
  if (!looksLikePassword(word)) {
    const endsInDigits = /^[a-z][a-z_-]{4,}\d{1,4}$/i.test(word) && isUnusual(word) && !isHex(word);
    return endsInDigits && PASSWORD.test(before.slice(-40) + after.slice(0, 20));
  }
  const hasEveryKind = [/[a-z]/, /[A-Z]/, /\d/, /\w[!@#]/].every((kind) => kind.test(word));
  return hasEveryKind || ACCESS.test(before + after.slice(0, 40));
};

/** Words that no label points at, and that look like a key or a password. */
export function byRandomness(text: string): Span[] {
  const unlessId =
    (test: Test): Test =>
    (word, before, after) =>
      test(word, before, after) && !ID.test(word) && !isCalledAnId(before, word);
  return [
    ...spansOf(text, LONG_WORD, unlessId(isKey)),
    ...spansOf(text, WORD_WITH_DIGIT_OR_SYMBOL, unlessId(isPassword)),
  ];
}
