import { simplified } from "../base/chinese.js";
import { lazy } from "../base/lazy.js";

/** A longer prompt is a new task or a pasted document, whatever words it holds. */
const LONGEST = 1_200;

const APOSTROPHE = "['’]?";
const DID_NOT = `(?:did ?n${APOSTROPHE}t|did not|have ?n${APOSTROPHE}t|have not|never)`;
const DO_NOT = `(?:don${APOSTROPHE}t|do not)`;
const START = String.raw`(?:^|[.!?;,\n] ?)`;

const SIGNS: readonly string[] = [
  String.raw`^\W*(?:no+|nope|nah|wrong|incorrect|stop|wait|hold on|not (?:quite|like that|that|this)|again)\s*[,.!:;—–-]`,
  String.raw`^\W*no+ (?:no\b|use\b|you\b|i (?:said|meant|want)|that|it\b|${DO_NOT})`,
  String.raw`\b(?:that|this|it)(?:${APOSTROPHE}s| is| was) (?:still |all |just )?(?:wrong|incorrect|not (?:correct|right|what|how|the (?:right|way)))\b`,
  String.raw`\b(?:that|this|it) isn${APOSTROPHE}t (?:correct|right|what|how)\b`,
  String.raw`\byou(?:${APOSTROPHE}ve| have)? (?:just |still |again |also |completely )?(?:forgot|forgotten|missed|skipped|ignored|broke|left out|overlooked|misunderstood|keep \w+ing|${DID_NOT}|should(?:n${APOSTROPHE}t| not)? have|(?:were|are)(?:n${APOSTROPHE}t| not)? supposed to|(?:used|edited|changed|picked|ran|got) the wrong)\b`,
  String.raw`\byou\b[^.!?\n]{3,80}\bagain[.!,]`,
  String.raw`\b(?:i (?:already |just )?(?:told|asked) you|i(?:${APOSTROPHE}ve| have) (?:already )?told you|(?:as|like) i said|i ${DID_NOT} (?:ask|say|tell you)|how many times)\b|${START}i (?:said|meant)\b`,
  String.raw`^\W*(?:you (?:should|must|need to|have to) (?!be able|see|know|find|now)|remember to |actually,? [^.!?\n]{0,60}\b(?:should|must)\b)`,
  String.raw`\b(?:should|must) be [^.!?\n]{1,60}(?:, not|instead of) `,
  String.raw`\bwhy (?:did|didn${APOSTROPHE}t|are|would) you\b`,
  String.raw`^\W*(?:please )?(?:${DO_NOT} (?!worry|bother|mind|know|care)|never (?!mind)|stop \w+ing\b|always \w|wrong \w|(?:undo|revert) (?:that|this|it)\b)`,
  String.raw`${START}(?:next time|from now on|in (?:the )?future|going forward)\b`,
  String.raw`^\W*(?:actually,? )?(?:please )?use \S[^.!?\n]{0,60}(?:, not| instead| rather than)\b`,
  String.raw`${START}we (?:${DO_NOT}|never|always) (?!need|have|know|want)\w`,
  String.raw`^[\s\p{P}]*(?:不对(?![外称齐])|不是(?:这样|这个|的|[，,。！!])|错了|不行|不[，,]|停[，,。！!下]|等等[，,]|又错|还是(?:不对|错))`,
  String.raw`^[\s\p{P}]*请?(?:不要|别(?![的人名处])|不准|不许|记得(?!吗)|应该(?![怎如是可没不]|.*[吗呢？?])|不是让你|都?说了(?:不|别|要|用))`,
  "你(?:怎么|为什么|为啥)?(?:又|还是)?(?:忘|漏|没有?(?!问题|事|错)|[搞弄写用改做理解]{1,2}错|跳过了|不应该|不该|应该先)|你又|怎么又|又(?:忘|漏|没|错)|还是没有?(?!问题)",
  "(?:这样?|那样?)(?:做|写|改)?(?:不对|是错的|不行)|[搞弄写用改做]错了|不是我(?:想?要|说)的|我(?:不是)?(?:说|讲)(?:过|了|的是)|(?:跟|和)你说过|告诉过你|说[了过]多少[遍次]",
  "(?:以后|下次|今后)(?:都|请|要|别|不要|记得|一律|先)|应该.{1,30}(?:而不是|，不是)|要?用.{1,30}[，,](?:不要|别|不是)",
];

const anySign = lazy(() => new RegExp(SIGNS.join("|"), "iu"));

/**
 * Whether a prompt, in English or Chinese, puts the agent right about its last turn. It errs towards no,
 * as a correction counts against the skills that were in use.
 */
export function looksLikeCorrection(prompt: string): boolean {
  if (prompt.length > LONGEST) return false;
  return anySign().test(
    simplified(prompt)
      .replace(/```[\s\S]*?```|^>.*$/gm, "")
      .trim(),
  );
}

const APPROVAL =
  /^[\s\p{P}]*(?:(?:ok(?:ay)?|yes|好的?)[\s,，]+)?(?:(?:thanks|thank you|perfect|great|excellent|awesome|lgtm|looks good|(?:that|it) work(?:s|ed))\s*(?:[.,!]|$)|谢谢|多谢|完美|很好|太好了|可以了|搞定了?|没问题了)/iu;

/** Whether a prompt opens by accepting the agent's last turn, with no reservation. */
export function looksLikeApproval(prompt: string): boolean {
  const text = simplified(prompt);
  return APPROVAL.test(text) && !/\b(?:but|however|except|though)\b|但|不过|可是/i.test(text);
}
