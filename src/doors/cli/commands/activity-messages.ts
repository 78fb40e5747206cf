import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("cliActivity", {
  noRequests: { en: "No request is logged yet.", zh: "还没有记录到请求。" },
  byChannel: { en: "by {channel}", zh: "依据{channel}" },
  score: { en: "score {score}", zh: "得分 {score}" },
  notPasted: { en: "but it is too long, or only its host can load it", zh: "但它太长，或只能由编程智能体自己加载" },
  taken: { en: "offered, and taken up", zh: "已推荐，被采用" },
  passed: { en: "offered, passed over", zh: "已推荐，未被采用" },
  offered: { en: "offered", zh: "已推荐" },
  noText: { en: "(text not kept)", zh: "（未保留文字）" },
  added: { en: "  (+{tokens:figure} tokens)", zh: "  （+{tokens:figure} token）" },
  onlyOpening: { en: "  only what every conversation starts with", zh: "  只有每次对话都带的常备内容" },
  skill: { en: "  {skill} ({fate})", zh: "  {skill}（{fate}）" },
  skillBecause: { en: "  {skill} ({fate}): {reasons:commas}", zh: "  {skill}（{fate}）：{reasons:commas}" },
  loaded: { en: "loaded", zh: "已加载" },
  loadedByAgent: { en: "loaded by the agent", zh: "由智能体自行加载" },
  nothingRecorded: {
    en: "Nothing is recorded yet. `repertoire import` reads your agents' transcripts.",
    zh: "还没有任何记录。`repertoire import` 可以读取智能体的对话记录。",
  },
  columns: {
    en: "In context: requests for which the model had the skill. Used: tasks seen to use it, which alone have outcomes. Corrected: while it was in use, also some turns later.",
    zh: "在上下文中：模型拿着该技能的请求数。确认用到：确实看到用了它的任务数，只有这些任务计入成败。被纠正：使用期间（含随后几轮）你纠正智能体的次数。",
  },
  totals: { en: "In all: {requests|request}, {tasks|task}.", zh: "共 {requests} 个请求、{tasks} 个任务。" },
  unused: { en: "Not used: {count|skill}.", zh: "未使用：{count} 个技能。" },
  inferred: {
    en: "Inferred from transcripts, not reported: {count|outcome}.",
    zh: "有 {count} 个结果是从对话记录推断的，并非上报。",
  },
  tokensAdded: {
    en: "Added about {tokens:figure} tokens over {count|request}",
    zh: "在 {count} 个请求中共加入约 {tokens:figure} token",
  },
  noneSaved: {
    en: "{added}, and saved none: no host's own listing was shrunk.",
    zh: "{added}，没有节省：没有缩减任何编程智能体自带的技能列表。",
  },
  netMore: { en: "{tokens:figure} more than the hosts would have sent", zh: "比原本多用 {tokens:figure} token" },
  netFewer: { en: "{tokens:figure} fewer than the hosts would have sent", zh: "比原本少用 {tokens:figure} token" },
  spared: {
    en: "{added}, and took about {tokens:figure} out of the hosts' listings: {net}.",
    zh: "{added}，并从编程智能体的技能列表中省去约 {tokens:figure} token：{net}。",
  },
});
