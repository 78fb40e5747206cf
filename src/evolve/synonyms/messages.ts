import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("synonyms", {
  modelFailed: { en: "The language model proposed no synonyms: {reason}", zh: "语言模型没有给出同义说法：{reason}" },
  routing: { en: "Routing past requests", zh: "正在路由以往的请求" },
});
