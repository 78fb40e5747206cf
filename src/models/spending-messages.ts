import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("spending", {
  needsModel: {
    en: "This needs the `model` setting.",
    zh: "需要先设置 `model`。",
    advice: {
      en: "Or let an agent answer the questions (--questions).",
      zh: "也可以让智能体来回答这些问题（--questions）。",
    },
  },
  needsAgent: {
    en: "This needs {agents:either} on the PATH, or the `model` setting.",
    zh: "需要 PATH 中有 {agents:either}，或者设置 `model`。",
    advice: {
      en: "Or let an agent answer the questions (--questions).",
      zh: "也可以让智能体来回答这些问题（--questions）。",
    },
  },
  noQuestion: { en: '"{id}" is not the id of a question.', zh: "“{id}”不是问题的编号。" },
  noPrice: {
    en: "A budget in money needs the `tokenPrice` setting: the dollars that a million tokens cost you.",
    zh: "用金额作预算需要设置 `tokenPrice`，即每百万 token 的美元价格。",
  },
  notBudget: {
    en: '"{budget}" is not a budget. Give tokens, such as 60k, or dollars, such as 0.50usd.',
    zh: "“{budget}”不是有效的预算。请给出 token 数（如 60k）或美元金额（如 0.50usd）。",
  },
  overBudget: {
    en: "The budget of {limit:figure} tokens ran out.",
    zh: "{limit:figure} token 的预算已用完。",
    advice: { en: "Raise it with --budget.", zh: "可以用 --budget 提高预算。" },
  },
  tokens: { en: "{tokens:figure} tokens", zh: "{tokens:figure} token" },
  price: { en: "{tokens:figure} tokens ({dollars})", zh: "{tokens:figure} token（{dollars}）" },
  notJson: { en: "its answer was not the JSON that was asked for", zh: "它的回答不是所要求的 JSON" },
});
