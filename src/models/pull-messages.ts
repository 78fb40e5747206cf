import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("modelPull", {
  fetching: { en: "Fetching {name} (MB)", zh: "正在下载 {name}（MB）" },
  unusable: { en: "{name} does not give usable vectors.", zh: "{name} 给不出可用的向量。" },
  unknownModel: {
    en: "{hub} has no model named {name} that you may fetch ({httpStatus}). A private model needs HF_TOKEN.",
    zh: "{hub} 上没有你可以下载的 {name} 模型（{httpStatus}）。私有模型需要 HF_TOKEN。",
  },
  unreachable: {
    en: "Could not reach {hub}: {problem}. Set HF_ENDPOINT to a mirror, HTTPS_PROXY to a proxy, or REPERTOIRE_EMBEDDER to a folder that holds the model.",
    zh: "无法连接 {hub}：{problem}。可以用 HF_ENDPOINT 指定镜像，用 HTTPS_PROXY 指定代理，或用 REPERTOIRE_EMBEDDER 指定存放模型的文件夹。",
  },
  badProxy: {
    en: "{variable} must be a URL such as http://proxy:8080.",
    zh: "{variable} 必须是 http://proxy:8080 这样的 URL。",
  },
  downloadFailed: {
    en: "Could not fetch {path}. {problem} Run `repertoire model pull` again to go on from here.",
    zh: "无法下载 {path}。{problem}再次运行 `repertoire model pull` 可从中断处继续。",
  },
  closedEarly: { en: "The connection closed early.", zh: "连接提前断开。" },
  wrongChecksum: { en: "Its content does not match its checksum.", zh: "内容与校验和不符。" },
  tooLarge: { en: "It is larger than it should be.", zh: "文件比应有的大。" },
  refused: { en: "The hub answered {httpStatus}.", zh: "模型库返回了 {httpStatus}。" },
  npmFailed: {
    en: "npm could not fetch the embedding runtime {name}. It uses your own registry and proxy settings, and a project's .npmrc only after `repertoire trust`.\n{problem}",
    zh: "npm 无法下载嵌入运行时 {name}。它使用你自己的源和代理设置；项目的 .npmrc 要在 `repertoire trust` 之后才生效。\n{problem}",
  },
  wrongPackage: {
    en: "What the registry sent as {name} does not match its checksum, so it was not unpacked.",
    zh: "源返回的 {name} 与校验和不符，因此没有解压。",
  },
});
