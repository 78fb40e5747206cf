import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("cli", {
  error: { en: "error: {problem}", zh: "错误：{problem}" },
  cannotWrite: { en: "Cannot write the result: {problem}", zh: "无法输出结果：{problem}" },
  progress: {
    en: "{activity}: {done:figure} of {total:figure} ({share:percent})",
    zh: "{activity}：{done:figure} / {total:figure}（{share:percent}）",
  },
  examples: {
    en: `
Start with:
  repertoire list                          the skills that you have
  repertoire route "帮我建个模型预测销量"  which of them a request gets
  repertoire install                       let your coding agent use this

Exit 0 is success, 1 a failure or findings, 2 a wrong call.`,
    zh: `
可以从这里开始：
  repertoire list                          你有哪些技能
  repertoire route "帮我建个模型预测销量"  一个请求会得到哪些技能
  repertoire install                       让你的编程智能体用上它

退出码 0 表示成功，1 表示失败或发现了问题，2 表示用法有误。`,
  },
  seeHelp: { en: "--help lists the commands.", zh: "加上 --help 可以列出所有命令。" },
  wholeFrom: { en: "It must be a whole number from {min} up.", zh: "它必须是不小于 {min} 的整数。" },
  wholeBetween: { en: "It must be a whole number from {min} to {max}.", zh: "它必须是 {min} 到 {max} 之间的整数。" },
  argument: { en: '"{name}"', zh: "“{name}”" },
  option: { en: "{flag}", zh: "{flag} " },
  done: { en: "Done.", zh: "已完成。" },
  goOn: { en: "Go on? [y/N] ", zh: "继续吗？[y/N] " },
  labelled: { en: "{label}: {text}", zh: "{label}：{text}" },
});
