import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("service", {
  noKey: {
    en: 'The model "{name}" needs a key in {variable}, or its server\'s address in the modelUrl setting.',
    zh: "模型“{name}”需要在 {variable} 中提供密钥，或在 modelUrl 设置中提供其服务器地址。",
  },
  badUrl: {
    en: "{setting} must be a URL that starts with http:// or https://.",
    zh: "{setting} 必须是以 http:// 或 https:// 开头的 URL。",
  },
  embeddingFailed: { en: "The embedding service failed: {problem}", zh: "嵌入服务出错：{problem}" },
  wrongCount: { en: "It answered with the wrong number of vectors.", zh: "它返回的向量数量不对。" },
  unsound: {
    en: "It answered with vectors that are empty, uneven or not numbers.",
    zh: "它返回的向量为空、长度不一或含有非数值。",
  },
});
