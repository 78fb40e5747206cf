import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("cliTeaching", {
  marked: {
    en: "{request:quoted} and close requests now load {skills}.",
    zh: "{request:quoted}及相近的请求，今后加载：{skills}。",
  },
  unmarked: { en: "Removed the mark on {request:quoted}.", zh: "已删除{request:quoted}上的标记。" },
  anythingBut: { en: "anything but {skills}", zh: "除 {skills} 之外的技能" },
  nothing: { en: "nothing", zh: "无" },
  noMarks: {
    en: 'No marks. `repertoire mark "a request" SKILL` makes one.',
    zh: '还没有标记。用 `repertoire mark "一个请求" SKILL` 添加一个。',
  },
  skillsWithFrom: { en: "With --from, the file names the skills.", zh: "使用 --from 时，技能由文件指定。" },
  estimate: {
    en: "{teacher} will be asked about {skills|skill}, in {calls|call}: about {tokens:figure} tokens, with a cap of {limit:figure}.",
    zh: "将就 {skills} 个技能询问 {teacher}，共调用 {calls} 次：约 {tokens:figure} token，上限 {limit:figure}。",
  },
  nothingAsked: { en: "Nothing was asked.", zh: "没有发出任何询问。" },
  leftOut: {
    en: "The budget leaves out {count|skill}. Run it again afterwards, or raise --budget.",
    zh: "预算不够，还剩 {count} 个技能。请之后再运行一次，或提高 --budget。",
  },
  taughtAlready: {
    en: "Those skills are taught already. --again asks anew.",
    zh: "这些技能已经教过了。加上 --again 可以重新询问。",
  },
  taught: {
    en: "Taught {skills|skill} with {requests|example request} and {near|near one}. `repertoire eval --examples` tests them.",
    zh: "已用 {requests} 条示例请求和 {near} 条相近的反例教了 {skills} 个技能。可以用 `repertoire eval --examples` 测试。",
  },
  noneTaught: { en: "No skill was taught.", zh: "没有教任何技能。" },
  writeAnswers: {
    en: "Write all answers to one file, and run `repertoire teach --from FILE`.",
    zh: "请把全部回答写入一个文件，然后运行 `repertoire teach --from FILE`。",
  },
});
