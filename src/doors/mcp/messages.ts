import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("mcp", {
  leftOut: { en: "The skills extension leaves out {skill}: {problem}", zh: "技能扩展未提供 {skill}：{problem}" },
  tooLarge: {
    en: "Its files are over the extension's {limit} bytes.",
    zh: "它的文件超过了该扩展 {limit} 字节的上限。",
  },
  toolFailed: { en: "{tool} failed: {problem}", zh: "{tool} 调用失败：{problem}" },
});
