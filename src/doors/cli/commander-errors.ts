import { language, say } from "./language.js";
import { messages } from "./messages.js";

/** Commander words its errors itself, and offers only the finished text. */
const CHINESE: readonly (readonly [RegExp, string])[] = [
  [/^error: /, "错误："],
  [/unknown command '(.*)'/, "没有“$1”这个命令。"],
  [/unknown option '(.*)'/, "没有 $1 这个选项。"],
  [/missing required argument '(.*)'/, "缺少参数 <$1>。"],
  [/required option '(.*)' not specified/, "必须提供选项 $1。"],
  [/option '(.*)' argument missing/, "选项 $1 缺少值。"],
  [/option '(.*)' argument '(.*)' is invalid\. /, "选项 $1 不能取“$2”。"],
  [/command-argument value '(.*)' is invalid for argument '(.*)'\. /, "参数 <$2> 不能取“$1”。"],
  [/option '(.*)' cannot be used with option '(.*)'/, "选项 $1 不能与 $2 同时使用。"],
  [/too many arguments.*Expected (\d+) arguments? but got (\d+)\./, "参数太多：应为 $1 个，实际有 $2 个。"],
  [/Allowed choices are (.*)\./, "可选的值有：$1。"],
  [/\(Did you mean (?:one of )?(.*)\?\)/, "（你是想用 $1 吗？）"],
];

export function wordCommanderError(text: string): string {
  const isDeadEnd = text.includes("unknown command") && !text.includes("Did you mean");
  const whole = isDeadEnd ? `${text}${say(messages.seeHelp())}\n` : text;
  if (language() === "en") return whole;
  return CHINESE.reduce((worded, [pattern, chinese]) => worded.replace(pattern, chinese), whole);
}
