import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("cliRuns", {
  oneOutcome: {
    en: "Give one of --success, --failure TEXT and --unknown.",
    zh: "请在 --success、--failure TEXT 和 --unknown 中选一个。",
  },
  fileGoesOn: { en: "The file goes on: add --offset {offset}.", zh: "文件还没读完：请加上 --offset {offset}。" },
  noSandbox: { en: "The script ran without a sandbox.", zh: "脚本是在没有沙箱的情况下运行的。" },
  unchanged: { en: "That was recorded already; nothing changed.", zh: "这已经记录过了，没有任何变化。" },
  withTools: { en: "{resume}\nTools: {tools}", zh: "{resume}\n工具：{tools}" },
  noRuns: {
    en: "No runs. Start one with `repertoire run start SKILL`.",
    zh: "还没有运行。用 `repertoire run start SKILL` 开始一个。",
  },
  interrupted: {
    en: "Interrupted. Go on with `repertoire ask --resume`.",
    zh: "已中断。用 `repertoire ask --resume` 继续。",
  },
  unfinished: {
    en: 'Not finished. Go on with `repertoire ask --resume ["your answer"]`.',
    zh: '还没有完成。用 `repertoire ask --resume ["你的回答"]` 继续。',
  },
  taskFailed: { en: "The task failed, and that is recorded.", zh: "任务失败了，已记录下来。" },
  noTerminal: {
    en: "  There is no terminal to ask for permission. --yes gives it.",
    zh: "  没有可用来征求许可的终端。加上 --yes 即表示许可。",
  },
  mayIt: {
    en: "  Allow it to {action}? [y]es, [n]o, [a]ll of this kind: ",
    zh: "  允许它{action}吗？[y] 是，[n] 否，[a] 此类全部允许：",
  },
  loaded: { en: "Skill: {skill}", zh: "技能：{skill}" },
  step: { en: "Step {step} of {total}: {title}", zh: "第 {step} 步（共 {total} 步）：{title}" },
  allDone: { en: "Every step is done.", zh: "所有步骤都已完成。" },
  finished: { en: "Run {run}: {status}", zh: "运行 {run}：{status}" },
});
