import { catalogue } from "./messages/catalogue.js";

export const messages = catalogue("base", {
  isFolder: {
    en: "{path} is a folder. Name a JSON or JSON Lines file.",
    zh: "{path} 是文件夹。请指定 JSON 或 JSON Lines 文件。",
  },
  noFile: { en: "There is no file at {path}.", zh: "文件 {path} 不存在。" },
  notJson: { en: "{place} is not valid JSON: {problem}", zh: "{place} 不是有效的 JSON：{problem}" },
  notJsonAt: {
    en: "{source} is not valid JSON at line {line}: {problem}.",
    zh: "{source} 第 {line} 行不是有效的 JSON：{problem}。",
  },
  notJsonObject: { en: "{source} must hold a JSON object.", zh: "{source} 的内容必须是 JSON 对象。" },
  wrongJsonType: {
    en: '{source}: "{key}" must be an {expected}, not {found}.',
    zh: "{source}：“{key}”的类型应为 {expected}，而不是 {found}。",
  },
  cannotStart: { en: "Cannot start {program}: {problem}", zh: "无法启动 {program}：{problem}" },
  noCommand: { en: "{program}: command not found.", zh: "找不到命令 {program}。" },
  item: { en: "{source} item {number}", zh: "{source} 第 {number} 项" },
  line: { en: "{source} line {number}", zh: "{source} 第 {number} 行" },
  notJsonLine: { en: "Line {line} is not valid JSON.", zh: "第 {line} 行不是有效的 JSON。" },
});
