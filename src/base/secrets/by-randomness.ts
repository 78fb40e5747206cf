import { KEY_NAME, PASSWORD_NAME, SECRET_NAME, USER_NAME } from "./names.js";
import { anyOf, type Span, spansOf, type Test } from "./spans.js";
import { isCalledAnId, isHex, isUnusual, looksLikePassword, looksRandom } from "./words.js";

const LONG_WORD = /(?<![\w+/.~-])[\w+/.~-]{19,}[\w+/-](?:=[\dA-F]{8}\b|={0,2})/dg;
const WORD_WITH_DIGIT_OR_SYMBOL =
  /(?<![\w!@#$%^&*+?.~\\-]|\/\S{0,60}\/)(?=[\w.-]{0,40}[\d!@#$%^&*])[\w!@#$%^&*+?.~-]{5,63}[\w!@#$%^&*](?![\w/(])/dg;

/** The random ids of model providers, payment services and GitHub, and the hashes in lock files. */
const ID =
  /^(?:(?:srv)?toolu|tooluse|call|msg|req|resp|rs|fc|chatcmpl|run|thread|asst|file|org|proj|user|cus|pi|ch|sub|evt|price|prod|acct|dpl|sha\d+|[A-Z]{1,4}(?=_kw))[_-](?!.*secret)/;

const KEY = new RegExp(String.raw`${KEY_NAME}|\bkey\b`, "i");
const PASSWORD_TALK = new RegExp(
  anyOf(
    PASSWORD_NAME,
    String.raw`\b(?:creds|credentials|secret|psk|sudo prompt|(?:log ?in|sign in|unlock|protected|[a-z]{2}crypt)[\w ]{0,30} (?:with|using))\b`,
    "登[录陆入]|[加解]密|[密秘][钥鑰]|解锁",
    String.raw`(?<!mkdir)\s(?:-[pw]|\/p|p:) $|(?:^|\s)(?:root|admin)[ /:]$`,
  ),
  "i",
);
const ACCESS_TALK = new RegExp(
  anyOf(SECRET_NAME, USER_NAME, String.raw`\b(?:sign in|auth|ssh|vpn|wi-?fi|keystore)\b|crypt|堡垒机|跳板机|\s-u \w`),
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
  const isNearPasswordTalk = (): boolean =>
    [before.slice(-50), after.slice(0, 30)].some((near) => PASSWORD_TALK.test(near));
  if (!looksLikePassword(word)) {
    return /^[a-z][a-z_-]{4,}\d{1,4}$/i.test(word) && isUnusual(word) && !isHex(word) && isNearPasswordTalk();
  }
  const hasEveryKind = [/[a-z]/, /[A-Z]/, /\d/, /\w[!@#]/].every((kind) => kind.test(word));
  return (
    hasEveryKind ||
    /^[a-z]+@\d{3,}$/.test(word) ||
    isNearPasswordTalk() ||
    ACCESS_TALK.test(before + after.slice(0, 40))
  );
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
