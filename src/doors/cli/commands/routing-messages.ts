import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("cliRouting", {
  requestOrBatch: {
    en: "Give either a request or --batch FILE.",
    zh: "请给出一个请求，或者使用 --batch FILE，二者选一。",
  },
  tokens: { en: "About {tokens} tokens.", zh: "约 {tokens} token。" },
  noQuery: { en: '{place} needs a "query" that is a string.', zh: "{place}：需要字符串形式的“query”。" },
  routing: { en: "Routing", zh: "正在路由" },
  noneFits: { en: "No skill fits this request.", zh: "没有适合这个请求的技能。" },
  ifOneShould: {
    en: '--explain shows which came near. If one should load, run `repertoire mark "REQUEST" SKILL`.',
    zh: '加上 --explain 可以看到哪些技能比较接近。如果本该加载某个技能，请运行 `repertoire mark "请求" 技能名`。',
  },
  dependencies: { en: "Dependencies: {skills}", zh: "依赖：{skills}" },
  residents: { en: "Residents: {skills}", zh: "常驻：{skills}" },
  matched: { en: "; matched {words}", zh: "；命中 {words}" },
  candidate: {
    en: "\n{score}  {skill}: {verdict}\n      {channels:commas}{matched}",
    zh: "\n{score}  {skill}：{verdict}\n      {channels:commas}{matched}",
  },
});
