import { bilingual } from "../../base/chinese.js";
import { oneLine } from "../../base/text.js";

/** A part of what a person wrote, up to a punctuation mark. */
export interface Clause {
  /**
   * `filler` is only tone, such as "please". `interjection` is about the last turn alone, such as "no" or "undo that".
   * `omission` tells of something left out. `statement` is a fact or a question.
   */
  readonly kind: "filler" | "interjection" | "complaint" | "statement" | "omission" | "instruction";
  /** What it says, without its tone. An omission is turned into the instruction that was not followed. */
  readonly text: string;
  readonly source: string;
  /** The punctuation after it. */
  readonly end: string;
}

const CLAUSE_END = /( ?[.!?;,:]+(?:\s+|$)|[，。！？；：\n]+|\s[—–-]+\s)/;
const SENTENCE_END = /[.!?。！？\n]/;

const COMMAND = String.raw`(?:always|never|don['’]?t|do not|please|use(?! of))\s|[要请别]|不要|先(?!前)|用(?![了户例])|应该|必须|记得|以后|下次`;
const OPENS_WITH_COMMAND = bilingual(`^(?:${COMMAND})`);
const CONTINUES = bilingual(/^(?:then|or|otherwise|unless)\b|^(?:然后|再|或|否则|除非)/);

const FILLER = bilingual(
  /^(?:(?:hey|ugh|hm+|again|actually|please|and|but|so|also|remember(?: to|$)|(?:don['’]?t|do not) forget to|next time|from now on|in (?:the )?future|going forward|(?:as|like) i said|i(?:['’]ve| have)?(?: already| just)? (?:(?:told|asked) you(?: before$)?|said|meant)(?: to| that)?|how many times.*|(?:patch|fix|hint)$)(?![\w'’-])\s*|我?(?:不是|都)?(?:跟你|和你)?(?:说|讲)(?:[过了]多少[遍次]了?|过了?|了)吗?|(?:别|不要)忘[了记]了?|以后|下次|今后|记得|请(?!求)|建议|都(?=[要用]))+/,
);
/** These words count only by themselves or before a command: "No pushing to main" keeps its "no". */
const INTERJECTION = bilingual(
  String.raw`^(?:(?:no+|nope|nah|wrong|incorrect|wait|hold on|不对|又?[搞弄]?错了|还是(?:不对|错))(?:$|\s*(?=${COMMAND}|(?:you|i) |[你我]))|(?:not (?:quite|like that)|(?:that|this|it)(?:['’]?s| is| was)(?: still)? (?:wrong|incorrect|not (?:correct|right|what i \w+(?: for)?))|不是?|不是(?:这样的?|的)|不行|停下?|等等)$)`,
);
/** Said about this one turn, and no rule for the next task however often it is said. */
const FOR_NOW = bilingual(
  /^(?:undo|revert|redo|retry|cancel|fix|stop|roll back|start over|go back|put it back)(?: (?:that|this|it))?$|\b(?:yet|for now|right now)$|^(?:use )?the other \w+$/,
  /^[先再]?(?:重新?(?:来|做|写|弄|改|试|生成)|来|试试?|改改?|撤销|撤回|回滚|改回[去来])(?:一[遍次下])?$|^(?:先|暂时|现在|这次)(?:不要|别)|另一个|^(?:为什么|怎么)(?:这么|那么|回事)/,
);
const LEFT_OUT = bilingual(
  /^you(?: just| still| again| also)? (?:left out|missed|skipped|forgot(?! to | that )) |^你?(?:怎么)?又?(?:漏掉?|跳过)了/,
);
const NOT_DONE = bilingual(
  /^(?:you(?:['’]ve| have)?(?: just| still| again| also)? (?:forgot(?:ten)? to|keep forgetting to|did(?:n['’]?t| not)|(?:were|are) supposed to)|why didn['’]?t you) (?!(?:really )?(?:need|have|mean) to )/,
  /^(?=[你又忘]|怎么|为什么|还是)你?(?:怎么|为什么)?(?:又|还是)?(?:忘记?了?|没(?!有?(?:必要|权|资格|理由))有?)/,
);
const REQUIREMENT = bilingual(/\b(?:should|must|needs? to|ha(?:s|ve) to)\b|应该|必须|需要/);
const COMPLAINT = bilingual(/^(?:you|your|why)\b|^(?:你|怎么|为什么|又)|又错|还是[没不]/);
const STATEMENT = bilingual(
  /^(?:what|i|it|its|that|this|there|they|the|these|those|which|not|looking|wondering)\b|^(?:这|那|我(?!们))/,
);

export function clausesOf(words: string): Clause[] {
  const parts = words.trim().split(CLAUSE_END);
  return parts.flatMap((source, index) => {
    const end = parts[index + 1] ?? "";
    return index % 2 === 0 && source ? { ...classify(source.trim(), end), source, end } : [];
  });
}

function classify(source: string, end: string): Pick<Clause, "kind" | "text"> {
  const plain = source.replace(FILLER, "").replace(/ please$|[啊呀吧]+$/i, "");
  const text = plain
    .replace(INTERJECTION, "")
    .replace(FILLER, "")
    .replace(/^not to /i, "do not ");
  if (!text || FOR_NOW.test(text)) return { kind: plain ? "interjection" : "filler", text: "" };
  const omitted = (pattern: RegExp): string => text.replace(pattern, "").replace(/ again$|了$/i, "");
  if (LEFT_OUT.test(text)) {
    return { kind: "omission", text: (/^you/i.test(text) ? "do not leave out " : "不要漏掉") + omitted(LEFT_OUT) };
  }
  if (NOT_DONE.test(text)) return { kind: "omission", text: omitted(NOT_DONE).replace(/^先?(.+)就(.+)/, "先$1再$2") };
  const isQuestion = /[?？吗嗎]\s*$/.test(text + end);
  if (!isQuestion && REQUIREMENT.test(text)) return { kind: "instruction", text };
  if (COMPLAINT.test(text)) return { kind: "complaint", text };
  return { kind: isQuestion || STATEMENT.test(text) ? "statement" : "instruction", text };
}

/**
 * What the clauses tell an agent to do, or undefined if they only complain or remark. Tone and complaints are cut from
 * the front. All that follows stays as it was written, since any later word may turn the sense round.
 */
export function instructionIn(clauses: readonly Clause[]): string | undefined {
  if (!clauses.some(instructs)) return undefined;
  const start = clauses.findIndex((clause, index) => instructs(clause) || !canBeCut(clause, clauses[index + 1]!));
  const [first, ...rest] = clauses.slice(start, clauses.findLastIndex(({ kind }) => kind !== "filler") + 1);
  const opening = instructs(first!) ? first!.text : first!.source;
  const end = first!.kind === "omission" ? first!.end.replace("?", ".").replace("？", "。") : first!.end;
  return oneLine(opening + end + rest.map(({ source, end }) => source + end).join("")).replace(/[.!,;。！，；]+$/, "");
}

const instructs = ({ kind }: Clause): boolean => kind === "instruction" || kind === "omission";

function canBeCut({ kind, end }: Clause, next: Clause): boolean {
  if (kind === "filler" || next.kind === "omission") return true;
  // In "Wrong: push to main", the second clause is what not to do.
  if (kind === "statement" || /[:：]/.test(end) || CONTINUES.test(next.text)) return false;
  return kind === "interjection" || SENTENCE_END.test(end) || OPENS_WITH_COMMAND.test(next.source.trim());
}
