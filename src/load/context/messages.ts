import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("context", {
  badBudget: {
    en: "The budget must be a number of tokens, not {budget}.",
    zh: "预算必须是 token 数，而不是 {budget}。",
  },
  unreadable: { en: "{skill} could not be read: {problem}", zh: "无法读取 {skill}：{problem}" },
  pointedTo: { en: "Over the budget, so only pointed to: {names}.", zh: "超出预算，只给出了位置：{names}。" },
  omitted: { en: "Over the budget, so left out: {names}.", zh: "超出预算，未加载：{names}。" },
  tooManyTools: { en: "Over the limit of {limit} tools: {names}.", zh: "超出 {limit} 个工具的上限：{names}。" },
  about: { en: "{skill}: {remark}", zh: "{skill}：{remark}" },
  needsManualSkill: {
    en: 'It depends on the skill "{dependency}", which loads only when the user names it.',
    zh: "它依赖技能“{dependency}”，而该技能只在用户点名时才加载。",
  },
  needsUnknown: {
    en: 'It depends on "{dependency}", which is not a skill here: it is missing unless the agent has a tool of that name.',
    zh: "它依赖“{dependency}”，但这里没有这个技能；除非智能体有同名工具，否则该依赖缺失。",
  },
  loaded: { en: "Repertoire loaded {skills}.", zh: "Repertoire 已加载 {skills}。" },
});
