import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("warm", {
  late: {
    en: "It answered too late (the warmWaitMs setting), so the hook went by keywords.",
    zh: "它回答得太晚（warmWaitMs 设置），所以钩子改按关键词路由。",
  },
  startedAgain: { en: "It did not come up, and is started again.", zh: "它没能启动，现已重新启动。" },
});
