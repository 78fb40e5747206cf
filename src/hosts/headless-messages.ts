import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("headless", {
  asker: { en: "Running an agent headless", zh: "以无界面方式运行智能体时" },
  timedOut: { en: "{host} gave no answer within {seconds} seconds.", zh: "{host} 在 {seconds} 秒内没有回答。" },
  noAnswer: { en: "it gave no answer", zh: "它没有给出回答" },
  failed: { en: "{host} failed: {reason}", zh: "{host} 运行失败：{reason}" },
  noSandbox: { en: "{host} has no sandbox that can hold a replay.", zh: "{host} 没有能隔离回放的沙箱。" },
});
