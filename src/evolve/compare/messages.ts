import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("compare", {
  noEvaluator: {
    en: "Comparing needs an evaluator.",
    zh: "对比需要评估器。",
    advice: { en: "Name one with --evaluator or --agent.", zh: "请用 --evaluator 或 --agent 指定。" },
  },
  noEvals: {
    en: "There are no tasks to compare {skill} on. Add evals/evals.json.",
    zh: "没有可以用来对比 {skill} 的任务。请添加 evals/evals.json。",
  },
  noTasks: {
    en: "There are no tasks to compare {skill} on.",
    zh: "没有可以用来对比 {skill} 的任务。",
    advice: { en: "Pass --tasks FILE, or --write-tasks FILE.", zh: "请加上 --tasks FILE 或 --write-tasks FILE。" },
  },
  noSkill: { en: "There is no such skill at {path}.", zh: "{path} 中没有这个技能。" },
  againstNone: {
    en: "{skill} is not in {side}, so it is compared with no skill.",
    zh: "{side} 中没有 {skill}，因此与不用技能的情况对比。",
  },
  unknownSide: {
    en: '"{side}" is no folder, skill, stored version or git revision.',
    zh: "“{side}”既不是文件夹或技能，也不是保存的版本或 git 版本。",
  },
  notInRevision: { en: "There is no {path} in {revision}.", zh: "{revision} 中没有 {path}。" },
  tasksUnusable: { en: "No usable tasks were written: {reason}", zh: "没有写出可用的任务：{reason}" },
});
