import { simplified } from "../base/chinese.js";
import { lazy } from "../base/lazy.js";

/** A longer prompt is a new task or a pasted document, whatever words it holds. */
const LONGEST = 1_200;
/** People react to the last turn first. What follows is a pasted log, or the next task. */
const OPENING = 250;

const APOSTROPHE = "['’]?";
const DID_NOT = `(?:did ?n${APOSTROPHE}t|did not|have ?n${APOSTROPHE}t|have not|never)`;
const DO_NOT = `(?:don${APOSTROPHE}t|do not)`;
const NOT = `(?:(?:is|are|was|does|do|did|wo|ca)n${APOSTROPHE}t|cannot|not)`;
const OPEN = String.raw`^[\s\p{P}\p{S}]*`;
const START = String.raw`(?:^|[.!?;,\n] ?)`;

const SIGNS: readonly string[] = [
  String.raw`${OPEN}(?:(?:no+)+|nope|nah|wrong|incorrect|correction|stop|not (?:quite|like that|that|this)|again)\s*[,.!:;—–-]`,
  String.raw`${OPEN}(?:wait|hold on)\W+(?:no\b|${DO_NOT}|you\b|that${APOSTROPHE}s not)|^等等[，,](?:先?别|先?不|你)`,
  String.raw`${OPEN}no+ (?:no\b|use\b|you\b|i (?:said|meant|want)|that|it\b|${DO_NOT})`,
  String.raw`\b(?:that|this|it)(?:${APOSTROPHE}s| is| was) (?:still |all |just )?(?:wrong|incorrect|not (?:correct|right|what|how|the (?:right|way)))\b`,
  String.raw`\b(?:that|this|it) isn${APOSTROPHE}t (?:correct|right|what|how)\b`,
  String.raw`\byou(?:${APOSTROPHE}ve| have)? (?:just |still |again |also |completely )?(?:forgot|forgotten|missed|skipped|ignored|broke|left out|overlooked|misunderstood|keep \w+ing|${DID_NOT}|should(?:n${APOSTROPHE}t| not)? have|(?:were|are)(?:n${APOSTROPHE}t| not)? supposed to|(?:used|edited|changed|picked|ran|got) the wrong)\b`,
  String.raw`\byou\b[^.!?\n]{3,80}\bagain[.!,]`,
  String.raw`\b(?:i (?:already |just )?(?:told|asked) you|i(?:${APOSTROPHE}ve| have) (?:already )?told you|(?:as|like) i said|i ${DID_NOT} (?:ask|say|tell you)|how many times)\b|${START}i (?:said|meant)\b`,
  String.raw`${OPEN}(?:you (?:should|must|need to|have to) (?!be able|see|know|find|now)|remember to |actually,? [^.!?\n]{0,60}\b(?:should|must)\b)`,
  String.raw`\b(?:should|must) be [^.!?\n]{1,60}(?:, not|instead of) `,
  String.raw`\bwhy (?:did|didn${APOSTROPHE}t|are|would) you\b`,
  String.raw`${OPEN}(?:please )?(?:${DO_NOT} (?!worry|bother|mind|know|care)|never (?!mind)|stop \w+ing\b|always \w|wrong \w|(?:undo|revert) (?:that|this|it)\b)`,
  String.raw`${START}(?:next time|from now on|in (?:the )?future|going forward)\b`,
  String.raw`${OPEN}(?:actually,? )?(?:please )?use \S[^.!?\n]{0,60}(?:, not| instead| rather than)\b`,
  String.raw`${OPEN}we (?:${DO_NOT}|never|always) (?!need|have|know|want)\w`,
  // Objections, put as a question or as a remark.
  String.raw`${OPEN}(?:(?:but|and|so|wait|huh)\W+)?(?:why (?:are|did|have|were)n${APOSTROPHE}t (?:you|we)|why is (?:it|this|that) still|(?:(?:can|could) you |please )(?:undo|revert) (?:that|this|it)\b|why (?:do|have|were) you (?!think|say|recommend|suggest|prefer)|shouldn${APOSTROPHE}t (?:this|that|it|you|we|the)\b)`,
  String.raw`${START}(?:i(?: am|${APOSTROPHE}m| was) (?:talking|asking) (?:about|for)|i mean (?:that|the)|i (?:only |just )?asked for )|${OPEN}(?:(?:it|that|this)(?:${APOSTROPHE}s| is) )?not (?:just|only|in|the|that|this)\b`,
  String.raw`${OPEN}(?:still|(?:this|that|it)(?:${APOSTROPHE}s| is| looks| seems| feels)(?: still)?) (?:way |a bit |a little |much |far )?too \w|${OPEN}i ${DO_NOT} (?:like (?:this|that|it|the|how)|think (?:this|that|it)(?:${APOSTROPHE}s| is) (?:right|correct|ideal|good))\b`,
  `${OPEN}(?:不对(?![外称齐])|不是(?:这样|这个|的|啊|[，,。！!])|错了|不行|不[，,]|停[，,。！!下]|又错|还是(?:不对|错))`,
  `${OPEN}请?(?:不要|别(?![的人名处])|不准|不许|记得(?!吗)|应该(?![是可没不]|.*(?:[吗呢？?哪]|[什怎]么|如何))|不是让你|都?说了(?:不|别|要|用))`,
  "你(?:怎么|为什么|为啥)?(?:又|还是)?(?:忘|漏|没有?(?!问题|事|错)|[搞弄写用改做理解]{1,2}错|跳过了|不应该|不该|应该先)|你又|怎么又|又(?:忘|漏|没|错)|还是没有?(?!问题)",
  "(?:这样?|那样?)(?:做|写|改)?(?:不对|是错的|不行)|[搞弄写用改做]错了|不是我(?:想?要|说)的|我(?:不是)?(?:说|讲)(?:过|了|的是)|我(?:的意思是|指的|要的是)|我不是(?:要|说|指)|我没有?[让叫]你|^你别|(?:跟|和)你说过|告诉过你|说[了过]多少[遍次]",
  "(?:以后|下次|今后)(?:都|请|要|别|不要|记得|一律|先)|应该.{1,30}(?:而不是|，不是)|要?用.{1,30}[，,](?:不要|别|不是)",
];

/** A "no" that answers the agent's question or turns down its offer. */
const DECLINING: readonly string[] = [
  String.raw`${OPEN}(?:no+|nope|nah)\W+(?:thanks|thank you|no (?:need|problem|worries)|nothing|not (?:now|yet|today|needed|necessary)|never ?mind|go ahead|carry on|leave it|keep it as|i${APOSTROPHE}ll|i (?:will|can|have ?n${APOSTROPHE}t)|${DO_NOT} (?:worry|bother))\b`,
  String.raw`${OPEN}(?:no+|nope|nah)\W+(?:i think )?(?:(?:that|this|it|we|i|you|all|everything)(?:${APOSTROPHE}(?:s|re|m|ll be)| is| are| am| was| will be)? )?(?:looks? |seems? |sounds? )?(?:all(?= *(?:[.,!]|$|for|set|good|done|i need))|it(?= *(?:[.,!]|$|for))|enough|everything|fine|good|great|perfect|ok(?:ay)?|done|right|correct|lgtm|works)\b`,
  String.raw`${OPEN}(?:不|不是的?|不要了?)[，,。 ]+(?:不用了|不需要|不必|谢谢|没有?(?:了|别的|其他|问题|事)|(?:今天|先)?就?(?:到这|这样|这些)|(?:这样|看起来)?(?:就|已经)?(?:可以了|够了|[挺很]好|没问题|不错)|我自己)|^不要了[\s\p{P}]*$`,
];

const BROKEN = String.raw`(?:broken|fail(?:s|ed|ing)|crash(?:es|ed|ing)|hangs|blank|missing|gone|wrong|${NOT})\b`;

/** A bare report of a bug may be a new task. These tie it to the last turn, by "still", "now" or "that". */
const FAILURE_SIGNS: readonly string[] = [
  String.raw`(?<!\b(?:i|we|if it|if they)(?:${APOSTROPHE}m| am| are)? )\bstill (?:\w+ ){0,2}?(?:${BROKEN}(?! sure| clear)|no\b|nothing|the same|(?:an? |the )(?:same )?(?:issue|problem|error|bug)|errors?\b|happen)`,
  String.raw`\bstill (?:get(?:ting|s)?|see(?:ing)?)\b|\bi still ${DO_NOT} (?:see|get an?y?)\b|(?:${OPEN}|\b(?:get|getting|got) the )same (?:error|issue|problem|failure)\b|\b${NOT} (?:work|show|load|render|start|build|appear|open|run)\w* (?:\w+ )?any ?more\b`,
  String.raw`\b(?:broken|fails|failing|crashes|gone|blank) (?:now|again)\b|\b(?:now|again) (?:broken|fails|failing|crashes)\b|\bfailed again\b|${OPEN}now (?:i(?:${APOSTROPHE}m)? get(?:ting)?|(?:it|the \w+) (?:is )?${BROKEN})`,
  String.raw`${OPEN}(?:(?:hmm+|but|ok)\W+)?(?:(?:that|this|it|the (?:fix|change)|\w+) )?(?:(?:did|does|is)(?: not|n${APOSTROPHE}t) (?:seem to )?(?:work|help|fix)|not working|broke\b)|\b(?:that|this) did(?: not|n${APOSTROPHE}t) (?:work|help|fix)|\bnothing (?:changed|happen(?:s|ed))\b`,
  String.raw`\bstill seems to be an? (?:issue|problem)|\b${NOT} (?:(?:seem to be|look|quite) )?(?:correct(?:ly)?|right(?= *(?:[.,!]|$)))(?!\w)(?<!(?:if|when) [^.,]{0,40})`,
  "(?:还是|仍然?|依然|依旧)(?:会|有|是|在|一直)?(?:一样|不行|不能|不对|无法|没有?(?!问题)|失败|报错|出错|错误|问题|空白|提示|出现|看不到|[打跑连找]不)|一样(?:不行|不能|没有?解决|报错)|更糟|还有(?:错误|报错|乱码|bug)|(?:同样|一样)的(?:错误|问题)",
  "又(?:报错|失败|出错|坏|变成|出现|不行|不能)|(?:还|并|好像|似乎)没有?(?:生效|效果|解决|修好|变化|改善)|^(?:这个?|这样)(?:有问题|没用|不能用)",
  String.raw`还是 ?(?:[45]0\d\b|.{0,4}不[动见了全开到出])|还没有?[改修弄]好|(?:不起作用|不生效|不显示|不能用|[点打]不[动开]|[报出]错)了(?![就的也再])`,
];

/** A sentence that only asks or supposes. */
const SUPPOSITION =
  /(?<=^|[.!?\n] ?)(?:(?:do|does|is|are|can|could|will|should) [^.!?\n]*\?|[^.!?\n]*\b(?:would|might|i guess)\b[^.!?\n]*)/gi;

const [anySign, declining, anyFailureSign] = [SIGNS, DECLINING, FAILURE_SIGNS].map((signs) =>
  lazy(() => new RegExp(signs.join("|"), "iu")),
) as [() => RegExp, () => RegExp, () => RegExp];

/** Without code and quotations, which are not the user's own words. */
const openingOf = (prompt: string): string =>
  simplified(prompt.slice(0, LONGEST))
    .replace(/```[\s\S]*?(?:```|$(?![\s\S]))|^>.*$/gm, "")
    .trim()
    .slice(0, OPENING);

/**
 * Whether a prompt, in English or Chinese, puts the agent right about its last turn. It errs towards no,
 * as a correction counts against the skills that were in use.
 */
export function looksLikeCorrection(prompt: string): boolean {
  return prompt.length <= LONGEST && anySign().test(openingOf(prompt).replace(declining(), "yes"));
}

/** Whether a prompt says that the last turn's work does not work. That is a failure, but tells of no better way. */
export function looksLikeFailureReport(prompt: string): boolean {
  return anyFailureSign().test(openingOf(prompt).replace(SUPPOSITION, ""));
}

const APPROVAL =
  /^[\s\p{P}]*(?:(?:ok(?:ay)?|yes|好的?)[\s,，]+)?(?:(?:thanks|thank you|perfect|great|excellent|awesome|lgtm|looks good|(?:that|it) work(?:s|ed))\s*(?:[.,!]|$)|谢谢|多谢|完美|很好|太好了|可以了|搞定了?|没问题了)/iu;

/** Whether a prompt opens by accepting the agent's last turn, with no reservation. */
export function looksLikeApproval(prompt: string): boolean {
  const text = simplified(prompt);
  return APPROVAL.test(text) && !/\b(?:but|however|except|though)\b|但|不过|可是/i.test(text);
}
