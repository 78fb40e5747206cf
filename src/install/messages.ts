import { catalogue } from "../base/messages/catalogue.js";

const REINSTALL = {
  en: "`repertoire install {name}` fixes it.",
  zh: "运行 `repertoire install {name}` 即可修复。",
} as const;

export const messages = catalogue("install", {
  noHost: { en: "No coding agent was found. Name one: {hosts}.", zh: "没有找到编程智能体。请指定一个：{hosts}。" },
  unquotable: {
    en: '{path} cannot be quoted for every Windows shell. Use a path without $ % ` or ".',
    zh: '无法为所有 Windows shell 正确引用 {path}。请改用不含 $ % ` 或 " 的路径。',
  },
  changedMeanwhile: {
    en: "{path} was changed just now by another program. Run the command again.",
    zh: "{path} 刚刚被另一个程序修改了。请重新运行命令。",
  },
  notToml: { en: "{path}, line {line}: {problem}", zh: "{path} 第 {line} 行：{problem}" },
  inlineTable: {
    en: '{path} gives "{table}" inline. Give it a [{table}] header instead.',
    zh: "{path} 以内联方式写了“{table}”。请改用 [{table}] 表头。",
  },
  notOurFile: {
    en: "{path} was not written by Repertoire. Rename it first.",
    zh: "{path} 不是 Repertoire 写的。请先给它改名。",
  },
  commandFailed: { en: "`{command}` failed: {output}", zh: "`{command}` 失败：{output}" },
  pluginStays: { en: "The plugin could not be removed. {problem}", zh: "无法移除插件。{problem}" },

  hostsTitle: { en: "Coding agents", zh: "编程智能体" },
  pluginOff: { en: "Our plugin is switched off in {host}.", zh: "我们的插件在 {host} 中被停用了。" },
  pluginLost: { en: "{host} no longer has our plugin.", zh: "{host} 中已经没有我们的插件。", advice: REINSTALL },
  entryLost: {
    en: "{host} no longer has our entry in {path}.",
    zh: "{host} 的 {path} 中已经没有我们的条目。",
    advice: REINSTALL,
  },
  hooksOff: { en: "{path} switches all hooks off.", zh: "{path} 关闭了所有钩子。" },
  programGone: {
    en: "{host} is set up to run {path}, which is gone.",
    zh: "{host} 设置为运行 {path}，但该文件已不存在。",
    advice: REINSTALL,
  },
  runsPackage: {
    en: "{host} runs {path}, and stops when that is moved or Node is upgraded.",
    zh: "{host} 直接运行 {path}，一旦它被移动或 Node 升级就会失效。",
    advice: REINSTALL,
  },
  notCalled: {
    en: "{host} has not called its hooks lately. {nextStep}",
    zh: "{host} 最近没有调用过钩子。{nextStep}",
  },

  hookPart: { en: "{host} hook", zh: "{host} 钩子" },
  serverPart: { en: "MCP server", zh: "MCP 服务器" },
  hookEnded: { en: "It ended with code {code}: {output}", zh: "它以退出码 {code} 结束：{output}" },
  gotSkill: { en: "a request for {skill} got that skill", zh: "针对 {skill} 的请求得到了该技能" },
  missedSkill: { en: "A request for {skill} did not get it.", zh: "针对 {skill} 的请求没有得到该技能。" },
  answers: { en: "it answers", zh: "能正常应答" },
  answersWithoutSkills: { en: "it answers, but no skills were found yet", zh: "能正常应答，但还没有找到任何技能" },
  listsTools: { en: "it lists {count|tool}", zh: "列出了 {count} 个工具" },
});
