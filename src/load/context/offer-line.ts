import { oneLine } from "../../base/text.js";
import type { SkillProfile } from "../../library/catalog.js";
import { purposeOf } from "../../skill/purpose.js";

/** In columns, of which a Chinese character takes two, as it says and costs more than a letter. */
const LONGEST = 115;
const SHORTEST = 60;

const USE = `(?:(?:also|always|you must|must) )?(?:(?:this skill )?(?:should|must) be used|use|invoke|activate|apply|trigger)s?(?: (?:this skill|this|it))?(?: (?:proactively|only))?`;
const THE_USER = `(?:when(?:ever)?|if) (?:the |a )?users? (?:wants|needs|asks|requests|mentions)(?: (?:to|for|about|help(?: with)?))*`;
const ENGLISH_FILLER = new RegExp(
  String.raw`(?<=^|[.!?] )(?:(?:${USE} )?${THE_USER}|${USE}(?= (?:when|whenever|if|for|to|before|after|at|on)\b)|this skill)[ :]+(.)`,
  "gi",
);
const CHINESE_FILLER =
  /(?<=^|[。；] ?)(?:(?:使用|调用)?[此本该]技能[，：]?)?(?:[当在](?:用户|你)?(?:需要|想要?|要求|请求)?(?=[^。]*时)|适?用于)|(?<=[时前后])，?(?:应该?|请|必须)?(?:使用|触发|调用)(?:[此本该]技能)?(?=[，。；—]|$)/g;
/** Phrases that call for a skill are for the router. */
const QUOTED_TRIGGERS =
  /(?<=[.!?。]) ?[^.!?。]{0,40}(?:mentions|says|triggers?(?: on| include)?|触发词)[:：]? ?["'“「].*/i;
const CLAUSE_END = /[.!?,;:](?= )| (?=[—–(-] ?)|[。！？，；：、（]|——/g;
const SENTENCE_END = /[.!?。！？]/;

/** Worded as facts: hosts warn their models of added text that reads like a command. */
export const OFFER_HEADINGS = {
  request: "Skills that may suit this request",
  reminder: "Skills listed earlier that may suit this request",
  standing: "Skills that this user's work often needs",
  resident: "Skills that apply to every request",
};

export const UNTRUSTED_LABEL = "from this project's files, which the user has not marked as trusted";

type Offered = Pick<SkillProfile, "name" | "description" | "whenToUse" | "untrusted">;

/** Empty if there are no skills. */
export function offerList(heading: string, skills: readonly Offered[]): string {
  return skills.length > 0 ? [`${heading}:`, ...skills.map((skill) => offerLine(skill))].join("\n") : "";
}

/** One line that lets a model judge whether to load a skill. `remark` follows in brackets. */
export function offerLine(skill: Offered, remark = ""): string {
  const remarks = [skill.untrusted && UNTRUSTED_LABEL, remark].filter(Boolean).join("; ");
  return `- ${oneLine(skill.name)}: ${summaryOf(skill)}${remarks && ` (${remarks})`}`;
}

/** What a skill is for, without "Use when" and what it is not for. */
export function summaryOf(skill: Offered): string {
  const text = oneLine(purposeOf(skill).purpose)
    .replace(QUOTED_TRIGGERS, "")
    .replace(ENGLISH_FILLER, (_, first: string) => first.toUpperCase())
    .replace(CHINESE_FILLER, "");
  return cutAtClause(text).replace(/[\s.。,，;；]+$/, "");
}

function cutAtClause(text: string): string {
  const longest = lengthWithin(text, LONGEST);
  if (longest === text.length) return text;
  const shortest = lengthWithin(text, SHORTEST);
  const ends = [...text.slice(0, longest + 2).matchAll(CLAUSE_END)].filter(({ index }) => index >= shortest);
  // The first words of a further sentence say little.
  const end = ends.findLast(([mark]) => SENTENCE_END.test(mark)) ?? ends.at(-1);
  return end ? text.slice(0, end.index) : `${text.slice(0, longest).replace(/ [!-~]*$/, "")}…`;
}

/** The length of the longest start of a text that fits in so many columns. */
function lengthWithin(text: string, columns: number): number {
  let [length, left] = [0, columns];
  for (const character of text) {
    left -= character > "\u2e7f" ? 2 : 1;
    if (left < 0) break;
    length += character.length;
  }
  return length;
}
