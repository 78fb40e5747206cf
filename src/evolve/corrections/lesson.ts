import { oneLine } from "../../base/text.js";
import { EVERYDAY_WORDS } from "../../load/keywords/everyday-words.js";
import { runsOf, termOf, wordsOf } from "../../load/keywords/terms.js";
import { isChineseProse } from "../../skill/language.js";

/** What a correction asks for, apart from its tone. */
export interface Lesson {
  /** Each telling word: wanted (1), ruled out (-1), or only mentioned (0). */
  readonly terms: ReadonlyMap<number, number>;
  /** Its instructions as a sentence. Empty if it only complains. */
  readonly rule: string;
  /** It tells of something left out. */
  readonly omission: boolean;
}

interface Clause {
  readonly kind: "instruction" | "omission" | "remark";
  readonly text: string;
  /** Where the text is no instruction by itself. */
  readonly rule?: string;
}

const CLAUSE_END = /[.!?;,:]+(?:\s+|$)|[，。！？；：\n]+|\s[—–-]+\s/;
const TONE =
  /^(?:(?:no+|nope|nah|wrong|incorrect|wait|hold on|hey|ugh|hm+|again|actually|please|and|but|so|also|remember(?: to)?|next time|from now on|in (?:the )?future|going forward|not (?:quite|like that)|stop$|(?:that|this|it)(?:['’]?s| is| was)(?: still)? (?:wrong|incorrect|not (?:correct|right|what i \w+(?: for)?))|(?:as|like) i said|i(?:['’]ve| have)?(?: already| just)? (?:(?:told|asked) you(?: before)?|said|meant)(?: to| that)?|how many times.*)(?![\w'’-])\s*|不对|不是(?:这样的?|的|$)|不行|不$|停下?$|等等|又?[搞弄]?错了|还是(?:不对|错)|我?(?:不是|都)?(?:跟你|和你)?(?:说|讲)(?:[过了]多少[遍次]了?|过了?|了)吗?|以后|下次|今后|记得|请|都(?=[要用]))+/i;
const TRAILING_TONE = /(?:\s+(?:again|please|next time|this time))+$|[了啊呀吧]+$/i;
const OMISSION =
  /^you(?:['’]ve| have)?(?: just| still| again| also)? (?:forgot(?:ten)? to|keep forgetting to|did(?:n['’]?t| not)|(?:were|are) supposed to) |^why didn['’]?t you |^你?(?:怎么|为什么)?(?:又|还是)?(?:忘记?了?|没有?)/i;
const DIRECTIVE = /^(?:you|we) (?:should|must|need to|have to) |^你(?:应该|必须|需要)/i;
const REMARK =
  /^(?:you|your|why|what|i|it|its|that|this|there|they|the|these|those|which|looking|wondering)\b|^(?:你|怎么|为什么|又|这|那|我(?!们))|又错|还是[没不]/i;
const REQUIREMENT = /^(?:the|these|those) .*\b(?:should|must|needs? to|ha(?:s|ve) to)\b/i;
const LEFT_OUT =
  /^you(?: just| still| again| also)? (?:left out|missed|skipped|forgot(?! to)) |^你?(?:怎么)?又?(?:漏掉?|跳过)了/i;
const REMINDER = /^(?:don['’]?t|do not) forget to |^(?:别|不要)忘[了记]/i;
/** Said about this one turn, and no rule for the next task however often it is said. */
const FOR_NOW = new RegExp(
  [
    "^(?:undo|revert|redo|retry|cancel|fix|stop|roll back|start over|go back|put it back)(?: (?:that|this|it))?$",
    String.raw`\b(?:yet|for now|right now)$|^(?:(?:use|i meant?) )?the other \w+$`,
    "^[先再]?(?:重新?(?:来|做|写|弄|改|试|生成)|来|试试?|改改?|撤销|撤回|回滚|改回[去来])(?:一[遍次下])?$",
    "^(?:先|暂时|现在|这次)(?:不要|别)|另一个|^(?:为什么|怎么)(?:这么|那么|回事)",
  ].join("|"),
  "i",
);
const RULED_OUT =
  /\b(?:not|don['’]?t|never|stop|avoid|without|instead of|rather than)\b|不要|不用|不准|不许|不能|不是|(?<![分区类级特识性])别/i;
const ALSO_TONE = new Set(["forgot", "always", "instead", "wrong", "used", "using", "told", "said", "应该"]);
/** Too common to route by, yet often what a correction is about. */
const TELLING = new Set(["test", "build", "plan", "name", "list", "ask", "update", "check", "status", "检查", "状态"]);

/** The words of a text that say what it is about. */
export function termsIn(text: string): number[] {
  const words = runsOf(text.replace(/(?<![应作费通引复])用(?![户例途法])|先|一律|必须/g, " ")).flatMap(wordsOf);
  return words.filter((word) => TELLING.has(word) || !(EVERYDAY_WORDS.has(word) || ALSO_TONE.has(word))).map(termOf);
}

export function lessonOf(correction: string): Lesson {
  const clauses = correction
    .replace(/```[\s\S]*?(?:```|$)|^>.*$/gm, "")
    .split(CLAUSE_END)
    .map(clauseOf);
  const terms = new Map<number, number>();
  for (const { text, kind } of clauses) {
    for (const [index, part] of text.split(RULED_OUT).entries()) {
      const sign = kind === "remark" ? 0 : index === 0 ? 1 : -1;
      for (const term of termsIn(part)) terms.set(term, Math.sign((terms.get(term) ?? 0) + sign));
    }
  }
  const worded = (wanted: Clause["kind"]): string[] =>
    clauses.flatMap(({ text, kind, rule }) =>
      kind === wanted && termsIn(text).length > 0 ? oneLine(rule ?? text) : [],
    );
  // The user's own instruction is better than one made from a complaint. "Not dollars" alone is none.
  const instructions = /^not\b/i.test(worded("instruction")[0] ?? "") ? [] : worded("instruction");
  const omissions = worded("omission");
  return {
    terms,
    rule: sentenceOf(instructions.length > 0 ? instructions : omissions),
    omission: omissions.length > 0,
  };
}

function clauseOf(said: string): Clause {
  const plain = said.trim().replace(TONE, "").replace(TRAILING_TONE, "");
  if (FOR_NOW.test(plain)) return { kind: "remark", text: "" };
  if (LEFT_OUT.test(plain)) {
    const text = plain.replace(LEFT_OUT, "");
    return { kind: "omission", text, rule: /^you/i.test(plain) ? `Do not leave out ${text}` : `不要漏掉${text}` };
  }
  if (OMISSION.test(plain)) {
    return { kind: "omission", text: plain.replace(OMISSION, "").replace(/^(.+)就(.+)/, "先$1再$2") };
  }
  const text = plain.replace(DIRECTIVE, "").replace(REMINDER, "");
  return { kind: text === plain && REMARK.test(text) && !REQUIREMENT.test(text) ? "remark" : "instruction", text };
}

function sentenceOf(clauses: readonly string[]): string {
  if (clauses.length === 0) return "";
  if (isChineseProse(clauses.join("")) || /^\p{Script=Han}/u.test(clauses[0]!)) return `${clauses.join("，")}。`;
  return `${clauses.join(", ").replace(/^[a-z](?=[a-z'’]* )/, (letter) => letter.toUpperCase())}.`;
}

/** Whether two corrections ask for one thing. The same words with the sense turned round do not. */
export function isSameLesson(one: Lesson, other: Lesson, similarity: number): boolean {
  const shared = [...one.terms].filter(([term]) => other.terms.has(term));
  const opposed = shared.filter(([term, sign]) => sign * other.terms.get(term)! < 0);
  if (shared.length === 0 || 2 * opposed.length >= shared.length) return false;
  const fewest = Math.min(one.terms.size, other.terms.size);
  // Sharing one word of two each is how "update the changelog" resembles "update the lockfile".
  if (shared.length === 1 && fewest > 1) return false;
  return (2 * shared.length) / (one.terms.size + other.terms.size) >= similarity;
}
