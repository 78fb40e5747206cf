import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("installing", {
  create: { en: "{host}: create {path}\n{diff}\n", zh: "{host}：创建 {path}\n{diff}\n" },
  edit: { en: "{host}: edit {path}\n{diff}\n", zh: "{host}：修改 {path}\n{diff}\n" },
  delete: { en: "{host}: delete {path}\n{diff}\n", zh: "{host}：删除 {path}\n{diff}\n" },
  run: { en: "{host}: run {command}", zh: "{host}：运行 {command}" },
  asPlugin: {
    en: "{host} gets a plugin, with the hooks, the MCP server and the skill save-as-skill.",
    zh: "将为 {host} 安装一个插件，包含钩子、MCP 服务器和技能 save-as-skill。",
  },
  replace: { en: "{host}: replace its own skill listing", zh: "{host}：替换它自带的技能列表" },
  restore: { en: "{host}: restore its own skill listing", zh: "{host}：恢复它自带的技能列表" },
  setUpAlready: { en: "{host} is set up already.", zh: "{host} 已经设置好了。" },
  fellBack: {
    en: "{host} did not take the plugin, so its settings were edited. {problem}",
    zh: "{host} 没有接受插件，因此改为修改它的设置。{problem}",
  },
  notChanged: { en: "error: {host} was not changed: {problem}", zh: "错误：{host} 未作改动：{problem}" },
  nextStep: { en: "{host}: {step}", zh: "{host}：{step}" },
  passed: { en: "ok      {part}: {detail}", zh: "通过  {part}：{detail}" },
  failed: { en: "FAILED  {part}: {detail}", zh: "失败  {part}：{detail}" },

  saving: {
    en: "Replacing {host}'s own skill listing saves about {tokens:figure} tokens a model call. {effect}",
    zh: "替换 {host} 自带的技能列表后，每次调用模型约可节省 {tokens:figure} 个 token。{effect}",
  },
  needsModel: {
    en: "Fetch the embedding model with it: keywords alone miss many requests.",
    zh: "建议同时下载嵌入模型：只靠关键词会漏掉不少请求。",
  },
  shrinkFlag: { en: "--shrink does that.", zh: "加上 --shrink 即可。" },
  askReplace: { en: "{offer}\nReplace it? [y/N] ", zh: "{offer}\n要替换吗？[y/N] " },
  askChanges: { en: "Make these changes? [y/N] ", zh: "要进行这些改动吗？[y/N] " },
  nothingChanged: { en: "Nothing was changed.", zh: "没有做任何改动。" },
  yesFlag: { en: "Add --yes to make these changes.", zh: "如要进行这些改动，请加上 --yes。" },

  model: {
    en: "The embedding model ({model}) lets routing follow paraphrases and other languages.",
    zh: "嵌入模型（{model}）能让路由理解不同的说法和其他语言。",
  },
  askModel: { en: "{offer}\nFetch it? [y/N] ", zh: "{offer}\n要下载吗？[y/N] " },
  modelLater: {
    en: "`repertoire model pull` fetches it at any time.",
    zh: "随时可以用 `repertoire model pull` 下载。",
  },
  modelPart: { en: "Embedding model", zh: "嵌入模型" },
  modelReady: { en: "{model} is ready", zh: "{model} 已就绪" },
  modelFailed: { en: "{problem} Routing goes by keywords meanwhile.", zh: "{problem}在此期间按关键词路由。" },

  nothingToRemove: { en: "There is nothing to take out.", zh: "没有需要移除的内容。" },
  removed: {
    en: "Restart the sessions that are open. Your skills are untouched.",
    zh: "请重启已打开的会话。你的技能未受影响。",
  },
  homeStays: {
    en: "{path} stays ({megabytes} MB), with your records, your skills' earlier versions and any model pulled there.",
    zh: "{path} 仍然保留（{megabytes} MB），里面有你的记录、技能的历史版本，以及下载到这里的模型。",
  },
  modelsStay: { en: "Models stay in {path} ({megabytes} MB).", zh: "模型仍保存在 {path}（{megabytes} MB）。" },
  removeTheRest: {
    en: "Delete what you no longer want; `npm uninstall --global repertoire` removes the command.",
    zh: "不再需要的可以直接删除；`npm uninstall --global repertoire` 可移除命令本身。",
  },
});
