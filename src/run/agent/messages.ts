import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("agent", {
  noModel: {
    en: "No language model is set. Name one in REPERTOIRE_MODEL, with its address in REPERTOIRE_MODEL_URL and its key in REPERTOIRE_MODEL_KEY.",
    zh: "尚未设置语言模型。请用 REPERTOIRE_MODEL 指定模型，用 REPERTOIRE_MODEL_URL 给出地址，用 REPERTOIRE_MODEL_KEY 给出密钥。",
  },
  modelFailed: { en: "The model failed: {problem}", zh: "模型出错：{problem}" },
  modelSilent: {
    en: "The model failed: it said nothing for {limit} seconds (the {setting} setting).",
    zh: "模型出错：{limit} 秒内没有任何输出（{setting} 设置）。",
  },
  noRequest: { en: "Say what to do, or resume a conversation.", zh: "请说明要做什么，或继续之前的对话。" },
  finished: {
    en: "That conversation is finished. Add a request to go on with it.",
    zh: "那次对话已经结束。要继续，请再给出一个请求。",
  },
  noStep: {
    en: "The model recorded no step of {skill}, so it may not have followed the skill.",
    zh: "模型没有记录 {skill} 的任何步骤，可能并未按该技能行事。",
  },
  beganElsewhere: { en: "Resume it in {path}, where it began.", zh: "这次对话始于 {path}，请在那里继续。" },
  inUse: { en: "Process {pid} is still working on that conversation.", zh: "进程 {pid} 仍在处理那次对话。" },
  unknown: { en: 'There is no conversation "{id}" to resume.', zh: "没有可继续的对话“{id}”。" },
  noneHere: { en: "There is no conversation in this folder to resume.", zh: "这个文件夹里没有可继续的对话。" },
  newer: { en: "{path} was saved by a newer release of Repertoire.", zh: "{path} 是由更新版本的 Repertoire 保存的。" },
  untrustedServers: {
    en: "{path} is ignored until you run `repertoire trust` there.",
    zh: "在那里运行 `repertoire trust` 之前，{path} 不会生效。",
  },
  badServers: {
    en: '{path} must be a JSON file with an "mcpServers" object.',
    zh: "{path} 必须是含有 mcpServers 对象的 JSON 文件。",
  },
  badServer: {
    en: 'It needs a "command" with a list of "args", or a "url".',
    zh: "它需要 command 和 args 列表，或者 url。",
  },
  serverLeftOut: { en: 'The MCP server "{name}" is left out: {problem}', zh: "已跳过 MCP 服务器“{name}”：{problem}" },
  unsetVariable: { en: "The variable {name} is not set.", zh: "变量 {name} 未设置。" },
  unconfined: {
    en: "Unattended scripts need a sandbox. On Linux, install bubblewrap.",
    zh: "无人值守的脚本需要沙箱。在 Linux 上请安装 bubblewrap。",
  },
  noSkill: { en: "{path} holds no skill. {problem}", zh: "{path} 中没有技能。{problem}" },
  read: { en: "read {path}", zh: "读取 {path}" },
  write: { en: "write {path} ({length} characters)", zh: "写入 {path}（{length} 个字符）" },
  overwrite: { en: "overwrite {path} ({length} characters)", zh: "覆盖 {path}（{length} 个字符）" },
  call: { en: "call {name} on {server} with {input}", zh: "调用 {server} 的 {name}，参数为 {input}" },
  runScript: { en: "run {command} of {skill}", zh: "运行 {skill} 的 {command}" },
  runUnconfined: { en: "run {command} of {skill}, with no sandbox", zh: "在没有沙箱的情况下运行 {skill} 的 {command}" },
});
