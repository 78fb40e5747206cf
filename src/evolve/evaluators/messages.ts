import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("evaluators", {
  badGrade: {
    en: 'The evaluator must give {"success": true or false} or {"score": 0 to 1}, not {given}.',
    zh: '评估器必须给出 {"success": true 或 false} 或 {"score": 0 到 1}，而不是 {given}。',
  },
  noGrade: {
    en: 'The command printed no {"success"} or {"score"}, but {given}.',
    zh: '命令没有输出 {"success"} 或 {"score"}，而是 {given}。',
  },
  timedOut: { en: "The command timed out.", zh: "命令超时。" },
  killed: { en: "The command was killed.", zh: "命令被终止。" },
  exited: { en: "The command exited with {exitCode}.", zh: "命令以退出码 {exitCode} 结束。" },
  badEvals: { en: "{path} cannot be read: {reason}", zh: "无法读取 {path}：{reason}" },
  missingInput: {
    en: "An eval names {path}, which is not in the skill's folder.",
    zh: "有一个评测用到 {path}，但技能的文件夹中没有它。",
  },
  nothingExpected: {
    en: "An eval has neither assertions nor an expected_output.",
    zh: "有一个评测既没有 assertions，也没有 expected_output。",
  },
  graderUnusable: { en: "The grader gave no usable answer: {reason}", zh: "评分模型没有给出可用的回答：{reason}" },
  refusedCalls: {
    en: "{agent} refused calls in a run ({calls}). Such a run is no evidence.",
    zh: "{agent} 在一次运行中拒绝了调用（{calls}）。这样的运行不算证据。",
  },
  noCommit: {
    en: "Recorded tasks that have no commit to start from are passed over.",
    zh: "没有起始提交的任务记录已跳过。",
  },
  commitGone: {
    en: "The task's commit, {revision}, is no longer in {path}.",
    zh: "任务的提交 {revision} 已不在 {path} 中。",
  },
  gitFailed: { en: "git {command} failed in {path}: {reason}", zh: "git {command} 在 {path} 中失败：{reason}" },
  budgetInRuns: {
    en: "Only an agent's tokens are counted, so here the budget is a number of runs.",
    zh: "只有智能体的 token 才会统计，所以这里的预算应当是运行次数。",
    advice: { en: "--agent names one.", zh: "可以用 --agent 指定智能体。" },
  },
  cost: { en: "The runs cost {spent}, under a cap of {cap}.", zh: "这些运行花费了 {spent}，上限为 {cap}。" },
  cannotHide: {
    en: "{agent} cannot replay tasks: its sandbox cannot hide the installed skill.",
    zh: "{agent} 无法重放任务：它的沙箱藏不住已安装的技能。",
    advice: { en: "Use --agent {others} or builtin.", zh: "请改用 --agent {others} 或 builtin。" },
  },
  notOnPath: {
    en: "{agent} cannot replay tasks: {program} is not on the PATH.",
    zh: "{agent} 无法重放任务：PATH 中没有 {program}。",
  },
  noSandbox: {
    en: "{agent} cannot replay tasks: no sandbox works here. On Linux, install bubblewrap; on Windows, use WSL.",
    zh: "{agent} 无法重放任务：这里没有可用的沙箱。Linux 上请安装 bubblewrap，Windows 上请使用 WSL。",
  },
});
