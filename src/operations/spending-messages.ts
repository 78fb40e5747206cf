import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("spending-input", {
  evaluator: {
    en: 'must be a command, a function, or {"agent", "checker"} with one of {agents}',
    zh: '必须是命令、函数，或 {"agent", "checker"}，其中 agent 是下列之一：{agents}',
  },
  runsOrAmount: {
    en: "must be a number of runs, or an amount such as 600k or 2usd",
    zh: "必须是运行次数，或者 600k、2usd 这样的数额",
  },
  amount: {
    en: "must be tokens, such as 60k, or dollars, such as 0.50usd",
    zh: "必须是 token 数（如 60k）或美元数（如 0.50usd）",
  },
});
