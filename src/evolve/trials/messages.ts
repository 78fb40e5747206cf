import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("trials", {
  budget: {
    en: "Budget: at most {budget} evaluator runs, {concurrency} at a time, and {maxRollouts} at the gate for one candidate. A clear result takes far fewer. Interrupted trials resume.",
    zh: "预算：最多运行评估器 {budget} 次，同时 {concurrency} 个，每个候选版本在关卡处最多 {maxRollouts} 次。结果明确时远用不了这么多。中断的试验可以继续。",
  },
  trying: { en: "Trying {skill}", zh: "正在试验 {skill}" },
  spent: { en: "The budget is spent.", zh: "预算已用完。" },
  timedOut: {
    en: "It took over {limit} seconds (the trialTimeoutSeconds setting).",
    zh: "用时超过了 {limit} 秒（trialTimeoutSeconds 设置）。",
  },
  unloadable: { en: "{skill} would not load: {problems:sentences}", zh: "{skill} 无法加载：{problems:sentences}" },
  needsPostgres: {
    en: "Workers need PostgreSQL. Set REPERTOIRE_DATABASE to its URL.",
    zh: "工作进程需要 PostgreSQL。请把 REPERTOIRE_DATABASE 设为它的 URL。",
  },
  givenUp: {
    en: "Workers tried a trial {attempts} times: {reason}",
    zh: "工作进程把一次试验尝试了 {attempts} 次：{reason}",
  },
  lost: { en: "each was lost while it ran.", zh: "每次都在运行中失去了联系。" },
  noWorker: {
    en: "No worker is running. Start `repertoire worker --evaluator CMD`.",
    zh: "没有正在运行的工作进程。请启动 `repertoire worker --evaluator CMD`。",
  },
  workersDiffer: {
    en: "The workers on {one} and {other} have different evaluators. Give all the same command, scripts and `conditions`.",
    zh: "{one} 和 {other} 上的工作进程使用了不同的评估器。请让它们使用相同的命令、脚本和 `conditions`。",
  },
  workersGone: {
    en: "The workers are gone. The verification resumes when it is run again.",
    zh: "工作进程都已退出。再次运行时验证会继续。",
  },
});
