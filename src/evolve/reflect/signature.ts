/** Quoted text, paths, and any word with a digit. */
const VALUES = /"[^"]*"|[\w.-]*[\d/\\][\w./\\-]*/g;

const GAP = String.raw`[\s:：="'([]{0,4}`;
const END = String.raw`(?!\w|[.:/-]\d)`;
const STATUS = String.raw`(?:4[0-3]\d|451|5[0-2]\d)${END}`;
/** A count has its unit after it. */
const NO_UNIT = "(?! ?[条个行次字毫秒%]| (?!from|on|for|at|when|while|after|error|response|status)[a-z])";

/** Each captures a value that names the kind of error, where any other names its place or subject. */
const CODES = [
  String.raw`(?:\b(?:http(?:\/[\d.]+)?|(?:error|exit|return|status)[ _]?code|status|errno|signal|sqlstate|exit(?:ed with)?|rc)|"code|(?:状态|错误|退出|返回)代?码[为是]?)${GAP}(-?\d\w{0,9})${END}`,
  String.raw`\b(?:(?:win)?error |code${GAP}(?=-?\d{1,3}\b))(-?\d{1,5})${END}`,
  String.raw`\b(?:error|warning|code)${GAP}([a-z]{1,4}-?\d{3,5})${END}`,
  String.raw`\b(?:code|type|error|errno|signal|status)"?[:=] ?"([a-z_.]{3,40})"`,
  String.raw`(?:^|[:>] |\s[([]|（|(?:\b(?:returned|returns|got|received|with|an?|error) |(?:返回|报错?|收到|错误)了?[：: ]?))(?<!\b(?:line|row|id|column|port): )(${STATUS})${NO_UNIT}`,
].map((source) => new RegExp(source, "gi"));

const SYMBOLS = /\b(E[A-Z2_]{3,}|SIG[A-Z]{2,}\d?|ORA-\d+)\b/g;

/** Equal for messages that differ only in ids, numbers, paths and quoted values, unless those are an error's code. */
export function signatureOf(message: string): string {
  const codes = [...CODES, SYMBOLS].flatMap((pattern) => [...message.matchAll(pattern)].map(([, code]) => code));
  return `${message.replace(VALUES, "")} ${codes.join()}`.toLowerCase();
}
