import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("routing", {
  notText: { en: "The request must be a string.", zh: "请求必须是字符串。" },
  badK: { en: "k must be a whole number from 1 up, not {k}.", zh: "k 必须是不小于 1 的整数，不能是 {k}。" },
  tooLong: {
    en: "The request is over {limit} characters (the {setting} setting).",
    zh: "请求超过了 {limit} 个字符（{setting} 设置）。",
  },
  byKeywords: { en: "Routing goes by keywords for now. {cause}", zh: "路由暂时只按关键词进行。{cause}" },
  modelMissing: {
    en: "{name} is neither a folder nor a pulled model, so routing goes by keywords. Run `repertoire model pull`.",
    zh: "{name} 既不是文件夹，也不是已下载的模型，所以路由只按关键词进行。请运行 `repertoire model pull`。",
  },
  modelHint: {
    en: "Routing goes by keywords alone. `repertoire model pull` ({megabytes} MB, once) lets it understand other wordings, and match Chinese requests with English skills.",
    zh: "路由目前只按关键词进行。运行 `repertoire model pull`（{megabytes} MB，只需一次）后，它能理解别的说法，也能为中文请求匹配英文技能。",
  },
  indexing: { en: "Indexing skills", zh: "正在为技能建立索引" },
  embeddingSkills: { en: "Embedding skills", zh: "正在计算技能的向量" },
  embeddingRequests: { en: "Embedding past requests", zh: "正在计算历史请求的向量" },
  embeddingStopped: { en: "The embedding was stopped or taken over.", zh: "向量计算已被停止或接管。" },
  embeddingInBackground: {
    en: "The skills are being embedded in the background, the most used first. Until then the others are found by keywords. `repertoire index` waits for it.",
    zh: "正在后台计算技能的向量，最常用的优先。其余技能暂时只按关键词查找。`repertoire index` 会等它完成。",
  },
  notEmbedded: {
    en: "The skills are not embedded yet, so routing goes by keywords. `repertoire index` embeds them.",
    zh: "技能还没有向量，所以路由只按关键词进行。`repertoire index` 会计算它们。",
  },
  backgroundFailed: { en: "Could not embed in the background: {cause}", zh: "无法在后台计算向量：{cause}" },
  widthChanged: {
    en: "The embedder's vectors no longer have {width} numbers. Delete cache/vectors in the home if the model behind its name has changed.",
    zh: "嵌入模型的向量不再是 {width} 维。如果这个名称背后的模型换了，请删除主目录下的 cache/vectors。",
  },
  withoutLanguageModel: {
    en: "Routing answered without the language model: {cause}",
    zh: "这次路由没有用到语言模型：{cause}",
  },
  noLanguageModel: { en: "the model setting names none", zh: "model 设置没有指定模型" },
  languageModelLate: { en: "it took over {limit} ms", zh: "它用时超过了 {limit} 毫秒" },
  nothingOfferedNamed: { en: "it named no skill that it was offered", zh: "它给出的技能都不在候选之中" },
});
