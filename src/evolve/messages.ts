import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("evolve", {
  verified: { en: "It is verified.", zh: "已验证。" },
  held: {
    en: "{evidence} It waits for approval, because {reasons:clauses}.",
    zh: "{evidence}等待批准，因为{reasons:clauses}。",
    advice: {
      en: "`repertoire approve {proposal}` registers it.",
      zh: "`repertoire approve {proposal}` 可以让它入库。",
    },
  },
  passedOver: { en: "A change to {skill} was passed over: {reason}", zh: "跳过了对 {skill} 的一项改动：{reason}" },
  roundFailed: {
    en: "This round of evolution failed, and will be tried again: {reason}",
    zh: "本轮进化失败，稍后会重试：{reason}",
  },
  notASkill: { en: "{path} is not a folder with a SKILL.md.", zh: "{path} 不是含有 SKILL.md 的文件夹。" },
  noFolder: { en: "There is no folder at {path}.", zh: "没有 {path} 这个文件夹。" },
  revision: { en: "A revision of {skill}.", zh: "{skill} 的修订。" },
  newSkill: { en: "A new skill: {description}", zh: "新技能：{description}" },
});
