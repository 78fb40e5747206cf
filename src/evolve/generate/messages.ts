import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("generate", {
  described: { en: "{patches:sentences} {why}", zh: "{patches:sentences}{why}" },

  newSkill: { en: "A new skill: {why}", zh: "新技能：{why}" },
  uncovered: {
    en: "{count} tasks like {task:quoted} found no skill.",
    zh: "有 {count} 个类似{task:quoted}的任务没有找到技能。",
  },
  rewritten: { en: "Rewritten: {reason}", zh: "已重写：{reason}" },
  corrected: { en: "The user made this correction repeatedly.", zh: "用户多次做过这个纠正。" },
  recordedCause: { en: 'Recorded cause: "{cause}".', zh: "记录的原因：“{cause}”。" },

  patchUnfit: { en: "A patch for {skill} does not fit: {reason}", zh: "{skill} 的一个补丁无法应用：{reason}" },
  descriptionUnfit: {
    en: "The skill's frontmatter cannot take a description without being rewritten.",
    zh: "不重写技能的 frontmatter 就无法修改描述。",
  },
  notReflected: { en: "{skill} was not reflected on: {reason}", zh: "没有对 {skill} 进行反思：{reason}" },
  withoutModel: { en: "Reflection goes on without the model: {reason}", zh: "反思将在没有模型的情况下继续：{reason}" },
  answerUnusable: {
    en: "The model's answer on {skill} could not be used: {reason}",
    zh: "模型关于 {skill} 的回答无法使用：{reason}",
  },
  skillUnusable: { en: "The model's new skill could not be used: {reason}", zh: "模型写的新技能无法使用：{reason}" },
  correctionUnused: {
    en: "A repeated correction of {skill} gave no proposal: {reason}",
    zh: "对 {skill} 的多次纠正没能形成提案：{reason}",
  },
});
