import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("cliVerification", {
  noFolder: { en: "There is no folder to write {path} in.", zh: "无法写入 {path}：它所在的文件夹不存在。" },
  shortBudget: {
    en: "The cap may stop them sooner: run it again to go on, or pass --budget {thousands}k.",
    zh: "上限可能让它提前停下：再运行一次即可继续，或者使用 --budget {thousands}k。",
  },
  estimate: {
    en: "A clear result takes about {runs} runs of whole tasks, for each change.",
    zh: "每项改动要得到明确的结果，大约需要完整地运行 {runs} 次任务。",
  },
  exists: { en: "{path} exists already. Use it with --tasks.", zh: "{path} 已经存在。请通过 --tasks 使用它。" },
  wroteTasks: { en: "Wrote {count} tasks to {path}, for {cost}.", zh: "已把 {count} 个任务写入 {path}，花费 {cost}。" },
  watching: {
    en: "Watching for recorded tasks, with at most {limit} evaluator runs in 24 hours. Ctrl-C stops it.",
    zh: "正在关注新记录的任务，24 小时内最多运行评估器 {limit} 次。按 Ctrl-C 停止。",
  },
  noTask: { en: '{place} needs a "task" with the task\'s text.', zh: "{place}：需要“task”，内容为任务的文字。" },
  noTasks: { en: "{path} has no tasks.", zh: "{path} 中没有任务。" },
  nothingToPropose: {
    en: "Nothing to propose: no recorded failures point to a change that is not known already.",
    zh: "没有新的提案：记录下的失败没有指向尚未提出过的改动。",
  },
  seeDiff: { en: "`repertoire proposals ID` shows a diff.", zh: "用 `repertoire proposals ID` 查看改动。" },
  evolved: {
    en: "{registered} registered, {waiting} waiting; {rollouts} evaluator runs.",
    zh: "{registered} 个已入库，{waiting} 个待处理；评估器运行了 {rollouts} 次。",
  },
  demoKept: {
    en: '\nLook further: repertoire history {skill} --skills "{path}/skills" --home "{path}/home"',
    zh: '\n进一步查看：repertoire history {skill} --skills "{path}/skills" --home "{path}/home"',
  },
  demoRemoved: {
    en: "\nThe scratch folder is removed; --keep keeps it.",
    zh: "\n临时文件夹已删除；加上 --keep 可以保留。",
  },
  figures: { en: "{figures:commas}", zh: "{figures:commas}" },
  old: { en: "Old", zh: "旧版本" },
  new: { en: "New", zh: "新版本" },
  better: { en: "The new version is better.", zh: "新版本更好。" },
  worse: { en: "The new version is worse.", zh: "新版本更差。" },
  noDifference: { en: "No difference was found.", zh: "没有发现差别。" },
  unclear: { en: "It is too early to tell.", zh: "现在下结论还太早。" },
  notRun: { en: "The evaluator did not run.", zh: "评估器没有运行起来。" },
  loss: {
    en: "It scored {candidate:percent} against {current:percent}: a loss, beyond noise.",
    zh: "它的得分是 {candidate:percent}，原来是 {current:percent}：下降超出了随机波动。",
  },
  tokens: { en: "{tokens:figure} tokens", zh: "{tokens:figure} token" },
  seconds: { en: "{seconds} s", zh: "{seconds} 秒" },
  score: { en: "{score:percent} in {count|run}", zh: "{score:percent}（运行 {count} 次）" },
  fault: { en: "failed {failures} of {runs}: {text}", zh: "{runs} 次中有 {failures} 次未通过：{text}" },
  moreTasks: {
    en: "--report FILE also shows the other {count|task}.",
    zh: "使用 --report FILE 还可以看到另外 {count} 个任务。",
  },
});
