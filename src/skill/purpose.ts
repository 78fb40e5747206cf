import type { SkillFields } from "./skill.js";

const EXCLUSION = new RegExp(
  [
    String.raw`\b(?:do(?:es)? not|don['’]t|never|(?:should|must) not)(?: be)? (?:use|trigger|activate|invoke|load|apply|cover|handle)[sd]?\b`,
    String.raw`\bnot (?:(?:intended|meant|suitable|designed|used) )?for\b|\b(?:skip|avoid)(?: this(?: skill)?| it)? (?:for|when|if)\b`,
    String.raw`^\W*(?:not (?:when|if)\b|excludes?\b|out of scope\b|when not to use\b)`,
    // "For landing pages, see copywriting."
    String.raw`^\W*for .{3,200}, (?:see|prefer|use (?:the )?[\x60/]?\w+[-\x60])|^\W*(?:for|if) .{3,200}\buse .{1,60} instead\b`,
    "不(?:要|应该?|应当)?(?:适用|適用|用于|用於|适合|適合|负责|負責|处理|處理|触发|觸發|包括)|请?勿用[于於]",
  ].join("|"),
  "i",
);
const SENTENCE_END = /(?<=[.!?]["'”]?\s)|(?<=[。！？\n])/;

/** Each ends its clause or names a command: "do not auto-trigger for typos" only narrows a skill. */
const MANUAL = new RegExp(
  [
    String.raw`(?:^|[.!?] )manual[- ](?:invocation )?only(?: skill)?\s*(?:[.,;:]|$)`,
    String.raw`(?:^|[.!?;] )(?:do not|don['’]t|never) (?:auto-?(?:trigger|invoke|activate|load)|(?:trigger|invoke|activate|load)(?: it| this(?: skill)?)? automatically)(?: it| this(?: skill)?)?\s*(?:[.,;]|$)`,
    String.raw`\bonly (?:\w+ )?when (?:the user )?explicitly (?:invoke|call|type|run)[sd]? (?:it )?(?:via |with |as )?\x60?[/$][\w:-]+\x60?\s*(?:[.;]|$)`,
    "(?:^|[。；] ?)(?:不要|请勿|禁止)(?:根据上下文)?自动(?:触发|调用|加载|激活)(?:[此本该]技能)?(?:[。；，]|$)",
    String.raw`[仅只]在用户(?:显式|明确|手动)(?:输入|调用|使用)? ?\x60?/[\w:-]+\x60? ?时`,
  ].join("|"),
  "i",
);

/** Whether a description says in words what `disable-model-invocation` says. A host's model would read and obey it. */
export const forbidsAutomaticUse = (description: string): boolean => MANUAL.test(description);

export interface Purpose {
  /** What the description says that the skill is for. */
  readonly purpose: string;
  /** What it says that the skill is not for. */
  readonly excluded: string;
}

/** An exclusion runs from its first words, such as "not for", to the end of its sentence. */
export function purposeOf({ description, whenToUse }: Pick<SkillFields, "description" | "whenToUse">): Purpose {
  const text = `${description} ${whenToUse}`.trim();
  let [purpose, excluded] = ["", ""];
  for (const sentence of text.split(SENTENCE_END)) {
    const start = EXCLUSION.exec(sentence)?.index ?? sentence.length;
    purpose += sentence.slice(0, start);
    excluded += sentence.slice(start);
  }
  return purpose.trim() ? { purpose: purpose.trim(), excluded } : { purpose: text, excluded: "" };
}
