import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("versions", {
  missing: { en: "No version {version} is stored.", zh: "没有保存版本 {version}。" },
  damaged: { en: "The stored version {version} has lost {path}.", zh: "保存的版本 {version} 丢失了 {path}。" },
  unfinished: {
    en: "An interrupted change to a skill could not be completed: {reason}",
    zh: "对技能的一次改动被中断，没能完成：{reason}",
  },
});
