import { catalogue } from "../messages/catalogue.js";

export const messages = catalogue("settings", {
  unknown: {
    en: '"{setting}" is not a setting. `repertoire settings` lists them.',
    zh: "没有名为“{setting}”的设置。`repertoire settings` 会列出全部设置。",
  },
  newValue: { en: "The new value", zh: "新的值" },
  leadsOut: {
    en: "{path} leads out of the project, and is ignored until you run `repertoire trust` there.",
    zh: "{path} 指向项目之外。在该项目中运行 `repertoire trust` 之前，它不会生效。",
  },
  ignored: { en: "{problem} The file is ignored.", zh: "{problem}该文件已被忽略。" },
  untrusted: {
    en: "{path} sets {settings}, ignored until you run `repertoire trust` there.",
    zh: "{path} 设置了 {settings}。在该项目中运行 `repertoire trust` 之前，它们不会生效。",
  },
  environment: { en: "The environment", zh: "环境变量" },
  options: { en: "The options", zh: "选项" },
  notObject: {
    en: "{source} must hold a JSON object of settings.",
    zh: "{source} 的内容必须是由设置组成的 JSON 对象。",
  },
  unknownIn: {
    en: '{source}: "{setting}" is not a setting. `repertoire settings` lists them.',
    zh: "{source}：没有名为“{setting}”的设置。`repertoire settings` 会列出全部设置。",
  },
  wrongValue: {
    en: '{source}: "{setting}" must be {expected}, not {value}.',
    zh: "{source}：“{setting}”必须是{expected}，而不是 {value}。",
  },
  numberFrom: { en: "a number from {min} up", zh: "不小于 {min} 的数" },
  numberBetween: { en: "a number from {min} to {max}", zh: "介于 {min} 和 {max} 之间的数" },
  countFrom: { en: "a whole number from {min} up", zh: "不小于 {min} 的整数" },
  countBetween: { en: "a whole number from {min} to {max}", zh: "介于 {min} 和 {max} 之间的整数" },
  flag: { en: "true or false", zh: " true 或 false" },
  text: { en: "a string", zh: "字符串" },
  texts: { en: "a list of strings", zh: "字符串列表" },
  choice: { en: "one of {choices}", zh: "下列之一：{choices}" },
});
