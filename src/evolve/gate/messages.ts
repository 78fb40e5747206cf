import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("gate", {
  scores: {
    en: "{candidate:percent} against {current:percent} over {rollouts} runs",
    zh: "在 {rollouts} 次运行中得分 {candidate:percent}，对照为 {current:percent}",
  },
  gain: { en: "a gain", zh: "提升" },
  lift: { en: "a lift of over {lift:percent}", zh: "超过 {lift:percent} 的提升" },
  accepted: { en: "It scored {scores}: {goal}, beyond noise.", zh: "{scores}：确有{goal}，不是随机波动。" },
  rejected: { en: "It scored {scores}, which does not show {goal}.", zh: "{scores}，看不出有{goal}。" },
  undecided: {
    en: "It scored {scores}, which may be noise. About {runsNeeded} more runs would settle it.",
    zh: "{scores}，可能只是随机波动。大约再运行 {runsNeeded} 次才有定论。",
  },
  notRun: {
    en: "Nothing has been run. About {runsNeeded} more runs would settle it.",
    zh: "还没有运行过。大约运行 {runsNeeded} 次才有定论。",
  },
  noTasks: { en: "There are no tasks to try it on.", zh: "没有可以用来试验的任务。" },
  evaluatorDown: {
    en: "The evaluator keeps failing, which is no evidence either way: {error}",
    zh: "评估器一直出错，这说明不了好坏：{error}",
  },
  restsOnCrashes: {
    en: "It scored {scores}, but the {errors} that crashed could explain that: {error}",
    zh: "{scores}，但这可能是出错的那 {errors} 次造成的：{error}",
  },

  liveScores: {
    en: "Live, it succeeded in {candidate:percent} against {current:percent} over {rollouts} runs",
    zh: "在 {rollouts} 次线上运行中，它的成功率为 {candidate:percent}，对照为 {current:percent}",
  },
  liveAccepted: { en: "{scores}: a gain, beyond noise.", zh: "{scores}：确有提升，不是随机波动。" },
  liveRejected: { en: "{scores}: a loss, beyond noise.", zh: "{scores}：确有下降，不是随机波动。" },
  liveUndecided: {
    en: "{scores}, which may be noise. About {runsNeeded} more runs would settle it.",
    zh: "{scores}，可能只是随机波动。大约再运行 {runsNeeded} 次才有定论。",
  },
  liveOneSided: {
    en: "Only one version has served so far, in {rollouts|live run}, so there is nothing to compare yet.",
    zh: "目前的 {rollouts} 次线上运行都用了同一个版本，还无从比较。",
  },

  badOption: { en: '"{option}" must be {expected}.', zh: "“{option}”必须是{expected}。" },
  strings: { en: "a list of strings", zh: "字符串列表" },
  function: { en: "a function", zh: "函数" },
  count: { en: "a number from 0 up", zh: "不小于 0 的数" },
  history: { en: "made of scores from 0 to 1", zh: "由 0 到 1 的分数组成的" },
  badScore: {
    en: "A score must be a number from 0 to 1, not {given}.",
    zh: "分数必须是 0 到 1 的数，而不是 {given}。",
  },
});
