import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("patch", {
  splitsSteps: {
    en: "The patch would split or merge steps. Leave headings and numbered lists out of its text.",
    zh: "这个补丁会拆分或合并步骤。请不要在它的文字里写标题或编号列表。",
  },
  noText: { en: "The patch has no text.", zh: "补丁没有内容。" },
  unfitReference: {
    en: "A reference's name is letters, digits and hyphens.",
    zh: "参考文件的名称只能包含字母、数字和连字符。",
  },
  notOnce: {
    en: "The text to replace must stand in the skill exactly once: {old}.",
    zh: "要替换的文字必须在技能中恰好出现一次：{old}。",
  },
  needsRewrite: {
    en: "The skill's frontmatter cannot take synonyms without being rewritten.",
    zh: "不重写技能的 frontmatter 就无法加入同义说法。",
  },
  noStepList: {
    en: "The skill has no list of steps. Extend its one step instead.",
    zh: "这个技能没有步骤列表。请改为扩充它唯一的步骤。",
  },
  wrongPlace: { en: "A new step needs a place from 1 to {last}.", zh: "新步骤的位置必须在 1 到 {last} 之间。" },
  wrongOrder: {
    en: "The order must list each step from 1 to {last} once.",
    zh: "顺序中必须把第 1 到第 {last} 步各列一次。",
  },
  noStep: { en: "The skill has no step {step}; it has {count}.", zh: "这个技能没有第 {step} 步，它共有 {count} 步。" },
  noSynonyms: { en: "The skill's frontmatter cannot take synonyms.", zh: "这个技能的 frontmatter 无法加入同义说法。" },
  insertStep: { en: "Insert step {step}: {text}", zh: "插入第 {step} 步：{text}" },
  reorderSteps: { en: "Put the steps in the order {order}.", zh: "把步骤顺序改为 {order}。" },
  extendStep: { en: "Add to step {step}: {text}", zh: "在第 {step} 步补充：{text}" },
  replaceText: { en: 'Replace "{old}" with "{text}".', zh: "把“{old}”替换为“{text}”。" },
  addReference: { en: "Add the reference {name} to step {step}.", zh: "为第 {step} 步添加参考文件 {name}。" },
  addErrorRule: { en: "Add an error rule: {text}", zh: "添加错误处理规则：{text}" },
  addSynonyms: { en: "Add the synonyms {synonyms}.", zh: "添加同义说法：{synonyms}。" },
});
