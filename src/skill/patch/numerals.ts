import { type Edit, edited } from "./edits.js";

const DIGITS = "零一二三四五六七八九";

/** The number that `3`, `3b`, `3.5` or `十三` starts with. */
export function numberIn(numeral: string): number {
  if (/^\d/.test(numeral)) return Number.parseInt(numeral, 10);
  const [tens = "", units] = numeral.split("十");
  const digit = (character: string): number => Math.max(0, DIGITS.indexOf(character));
  return units === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(units);
}

/** `number`, written in the manner of `model`. */
export function numeralLike(model: string, number: number): string {
  if (!model) return "";
  if (/^\d/.test(model))
    return model.replace(/^\d+/, (old) => String(number).padStart(old[0] === "0" ? old.length : 1, "0"));
  const [tens, units] = [Math.floor(number / 10), number % 10];
  return `${tens > 1 ? DIGITS[tens] : ""}${tens > 0 ? "十" : ""}${units > 0 ? DIGITS[units] : ""}`;
}

const NUMERAL = String.raw`(?:\d{1,2}(?!\d)|[一二三四五六七八九十]{1,3})`;
const RANGE = "(?: ?[-–—~～至到] ?| (?:to|through) )";
const JOIN = `(?:${RANGE}|,? (?:and|or|&) | ?[,、和或及与/] ?)`;
const SEVERAL = `${NUMERAL}(?:${JOIN}${NUMERAL}){0,12}`;
const CODE = /^[ \t]*(```|~~~)[^\n]*\n.*?^[ \t]*\1|`[^`\n]*`/gms;

function mentionPattern(word: string): RegExp {
  const [english, chinese] = /phase|stage|阶段/i.test(word) ? ["(?:phase|stage)", "阶段"] : ["step", "步骤"];
  const forms = [
    String.raw`(?<=\b${english}s )${SEVERAL}`,
    // After the singular, a number behind a comma counts something else: "in step 2, 3 files are read".
    String.raw`(?<=\b${english}(?: #?|-))${NUMERAL}(?:(?:${RANGE}| (?:and|or) )${NUMERAL}(?![\w%]| (?!(?:is|are|and|to|again)\b)[a-z]))?`,
    `(?<=(?<![一个些的])${chinese} ?)${SEVERAL}(?![个次种样定些般起致直])`,
    `(?<=第 ?)${SEVERAL}(?= ?${chinese === "步骤" ? "步" : chinese})`,
  ];
  return new RegExp(forms.join("|"), "gi");
}

/**
 * Brings mentions such as "step 3", "steps 2-4" and 第三步 into line with new numbers. Code is left alone.
 *
 * @param word What the skill calls its steps.
 */
export function renumberMentions(text: string, numbers: ReadonlyMap<number, number>, word: string): string {
  const prose = text.replace(CODE, (code) => " ".repeat(code.length));
  const edits = [...prose.matchAll(mentionPattern(word))].map(
    ({ 0: mention, index }): Edit => ({
      start: index,
      end: index + mention.length,
      text: renumbered(mention, numbers),
    }),
  );
  return edited(text, edits);
}

function renumbered(mention: string, numbers: ReadonlyMap<number, number>): string {
  const moved = (number: number): number => numbers.get(number) ?? number;
  return mention.replace(new RegExp(`(${NUMERAL})(?:(${RANGE})(${NUMERAL}))?`, "gi"), (whole, first, dash, last) => {
    const [from, to] = [numberIn(first), numberIn(last ?? first)];
    if (to < from) return whole;
    const covered = Array.from({ length: to - from + 1 }, (_, offset) => moved(from + offset)).sort((a, b) => a - b);
    const [least, most] = [covered[0]!, covered.at(-1)!];
    if (!dash) return numeralLike(first, least);
    // A range takes in a new step, but not one that has moved in from outside it.
    const broken = [...numbers].some(([old, now]) => (old < from || old > to) && now > least && now < most);
    return broken
      ? covered.map((number) => numeralLike(first, number)).join(/^\d/.test(first) ? ", " : "、")
      : numeralLike(first, least) + dash + numeralLike(last, most);
  });
}
