import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("workspace", {
  upkeepFailed: { en: "Tending the stored records failed: {problem}", zh: "整理已存记录时出错：{problem}" },
  learningFailed: {
    en: "The tasks are stored, but learning from them failed: {problem}",
    zh: "任务已保存，但从中学习时出错：{problem}",
  },
  notFollowed: { en: "Records did not follow renamed skills: {problem}", zh: "记录未能跟随改名的技能：{problem}" },
});
