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
