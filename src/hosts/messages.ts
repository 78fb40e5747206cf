import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("host", {
  unknown: { en: '{asker} needs one of {names}, not "{name}".', zh: "{asker} 只接受 {names} 之一，而不是“{name}”。" },
  notJson: {
    en: "The host did not send a JSON object on standard input.",
    zh: "编程智能体没有通过标准输入发来 JSON 对象。",
  },
  noEventName: { en: "The host's input has no hook_event_name.", zh: "编程智能体的输入里没有 hook_event_name。" },
  unreadableFolder: { en: "The folder cannot be read: {problem}", zh: "无法读取该文件夹：{problem}" },
  unreadableSettings: {
    en: "Its settings for skills are ignored, as it cannot be read: {problem}",
    zh: "无法读取该文件，其中有关技能的设置已被忽略：{problem}",
  },
  notSmallFile: { en: "It is not a regular file of at most 4 MiB.", zh: "它不是 4 MiB 以内的普通文件。" },
  badPolicy: {
    en: "policy.allow_implicit_invocation must be true or false.",
    zh: "policy.allow_implicit_invocation 必须是 true 或 false。",
  },
});
