import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("record", {
  numbered: { en: "Record {number}", zh: "第 {number} 条记录" },
  notRecords: { en: "must be a record or a list of them", zh: "必须是一条记录或记录的列表" },
  conversation: { en: "The conversation", zh: "这段对话" },
  inside: { en: "{place}, {key}", zh: "{place} 的 {key}" },
  notObject: { en: '{place} must be an object with a "task".', zh: "{place}：必须是含有“task”的对象。" },
  tooDeep: { en: "{place} nests over {most} deep.", zh: "{place}：嵌套超过了 {most} 层。" },
  noTask: {
    en: '{place} has no "task": say what the agent was asked to do.',
    zh: "{place}：缺少“task”，请写明交给智能体的任务。",
  },
  noUserMessage: { en: '{place} has no user message and no "task".', zh: "{place}：既没有用户消息，也没有“task”。" },
  wrongValue: { en: "{place}: {problem}.", zh: "{place}：{problem}。" },
  wrongField: { en: '{place}: "{field}" {problem}.', zh: "{place}：“{field}”{problem}。" },
  repeatedIds: {
    en: "Left out {count|record} whose id a later one has too.",
    zh: "有 {count} 条记录与后面的记录 id 相同，已略过。",
  },
});

/** What a field must be. A schema gives one of these names as its message. */
export const needs = catalogue("recordField", {
  text: { en: "must be text", zh: "必须是文本" },
  list: { en: "must be a list", zh: "必须是列表" },
  object: { en: "must be an object", zh: "必须是对象" },
  messages: { en: "must be a list of messages", zh: "必须是消息列表" },
  boolean: { en: "must be true or false", zh: "必须是 true 或 false" },
  time: { en: "must be a time such as 2026-03-01T09:30:00Z", zh: "必须是时间，例如 2026-03-01T09:30:00Z" },
  name: { en: 'must be a name, or an object with a "name"', zh: "必须是名称，或含有“name”的对象" },
});

export type Need = keyof typeof needs;
