import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("cliLibrary", {
  indexed: { en: "Indexed {count} skills.", zh: "已为 {count} 个技能建立索引。" },
  unreadable: {
    en: "{count} could not be loaded; `repertoire doctor` says why.",
    zh: "有 {count} 个无法加载，`repertoire doctor` 会说明原因。",
  },
  furtherProblems: {
    en: "`repertoire doctor` shows {count|further problem}.",
    zh: "另有 {count} 个问题，见 `repertoire doctor`。",
  },
  noSkills: {
    en: "No skills found. Name a folder with --skills, or write one with `repertoire new`.",
    zh: "没有找到技能。请用 --skills 指定文件夹，或用 `repertoire new` 写一个。",
  },
  noEmbedder: {
    en: "The embedder setting is none: routing goes by keywords alone.",
    zh: "embedder 设置为 none：只按关键词路由。",
  },
  modelService: { en: "{name} is reached as a service.", zh: "{name} 以服务的方式调用。" },
  modelReady: { en: "{name} is ready, in {path}.", zh: "{name} 已就绪，位于 {path}。" },
  modelAbsent: {
    en: "{name} is not here yet, so routing goes by keywords. `repertoire model pull` fetches it{size}.",
    zh: "{name} 还没有下载，因此只按关键词路由。`repertoire model pull` 可以下载它{size}。",
  },
  settingChanged: { en: "{setting} is now {value} ({path}).", zh: "{setting} 现在是 {value}（{path}）。" },
  trusted: { en: "{path} is trusted.", zh: "已信任 {path}。" },
  distrusted: { en: "{path} is no longer trusted.", zh: "已不再信任 {path}。" },
  size: { en: " ({megabytes} MB)", zh: "（{megabytes} MB）" },
});
