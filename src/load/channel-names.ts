import { catalogue } from "../base/messages/catalogue.js";
import type { Text } from "../base/messages/message.js";

export const channels = catalogue("channel", {
  keywords: { en: "keywords", zh: "关键词" },
  vector: { en: "meaning", zh: "语义" },
  trigger: { en: "trigger", zh: "触发词" },
  feedback: { en: "feedback", zh: "反馈" },
  stage: { en: "stage", zh: "工作阶段" },
  unproven: { en: "newcomer's bonus", zh: "新技能加分" },
  settled: { en: "settled", zh: "已稳定" },
  project: { en: "project", zh: "项目" },
  mark: { en: "mark", zh: "标记" },
  name: { en: "name", zh: "点名" },
  active: { en: "in use", zh: "使用中" },
});

/** What people call a channel of routing's evidence. */
export const channelName = (channel: string): Text => channels[channel as keyof typeof channels]?.() ?? channel;
