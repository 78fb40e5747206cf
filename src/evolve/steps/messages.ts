import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("steps", {
  noMistake: {
    en: "It was not written from a recorded mistake, so there is no step to replay. Try it on probation.",
    zh: "它不是根据记录下的错误写成的，没有可以重放的步骤。可以放入试用。",
  },
  onlyAnswers: {
    en: "It only answers a recorded request. State the rule, so that it holds for others too.",
    zh: "它只回答了记录中的那一个请求。请写出规则，让它对其他请求也成立。",
  },
  overBudget: {
    en: "Verifying it takes about {cost}, which is over the budget.",
    zh: "验证它大约需要 {cost}，超出了预算。",
    advice: { en: "Raise it with --budget.", zh: "可以用 --budget 提高预算。" },
  },
  regression: {
    en: "It is a regression: at {moment:quoted} it went wrong each time, where the current version did not.",
    zh: "它造成了退步：在{moment:quoted}这一步每次都出错，而当前版本没有。",
  },
  scores: {
    en: "It did the right thing at {now} of {moments} moments like those that went wrong, against {before} without it",
    zh: "在 {moments} 个与出错时相似的情境中，它做对了 {now} 个，没有它时做对 {before} 个",
  },
  repeatsMistake: {
    en: "{scores}, but it repeats the recorded mistake.",
    zh: "{scores}，但它仍会犯记录中的那个错误。",
  },
  gain: {
    en: "{scores}: a gain beyond noise. That does not show that whole tasks go better.",
    zh: "{scores}：确有提升，不是随机波动。但这不能说明完整任务也会做得更好。",
  },
  noGain: { en: "{scores}: no gain.", zh: "{scores}：没有提升。" },
  maybeNoise: { en: "{scores}: that may be noise.", zh: "{scores}：可能只是随机波动。" },
  judgeUnusable: { en: "The judge's answer was unusable: {reason}", zh: "评判模型的回答无法使用：{reason}" },
  casesUnusable: { en: "No usable cases were written: {reason}", zh: "没有写出可用的用例：{reason}" },
  twoAdvisors: {
    en: "Either a named model answers, or the agent that is present, not both.",
    zh: "只能由指定的模型或在场的智能体中的一方来回答。",
    advice: {
      en: "Use either --with, or --questions and --answers.",
      zh: "--with 不能与 --questions 和 --answers 同时使用。",
    },
  },
});
