// Usage: cluster.mjs FILE [COLUMN]. Groups comments by the words they share, and writes topics.json.
import { writeFileSync } from "node:fs";
import { readComments } from "./comments.mjs";

const MAX_TOPICS = 12;
const COMMON = new Set(
  `the and but was are for not you this that with have has there very too every since when from all can its app new
  time way never really just would could love great good bad slow helpful 非常 可以 时候 经常 总是 希望 这个 我们 你们
  没有 就是 但是 还是 真的 很好 很快`.split(/\s+/),
);
// Everyday product areas, so that one topic gathers its comments in both languages.
const AREAS = Object.entries({
  login: /\b(?:log ?in|sign ?in|password)|登录|密码|验证码/i,
  search: /\bsearch|搜索/i,
  upload: /\bupload|上传/i,
  export: /\bexport|导出/i,
  price: /\b(?:pric|charg|refund|bill)|价格|收费|退款/i,
  support: /\b(?:support|customer service)|客服/i,
  design: /\b(?:design|interface|layout)|界面|设计/i,
  delivery: /\b(?:deliver|shipping)|物流|快递|配送/i,
});
const segmenter = new Intl.Segmenter("zh", { granularity: "word" });

function termsOf(text) {
  const areas = AREAS.filter(([, pattern]) => pattern.test(text)).map(([name]) => name);
  if (areas.length > 0) return areas;
  const words = Array.from(segmenter.segment(text.toLowerCase()), ({ segment }) => segment);
  return [...new Set(words.filter((word) => /^(?:\p{sc=Han}{2,}|\p{L}{3,})$/u.test(word) && !COMMON.has(word)))];
}

let rest = readComments(process.argv[2], process.argv[3]).map((text) => ({ text, terms: termsOf(text) }));
const topics = [];
while (topics.length < MAX_TOPICS) {
  const counts = new Map();
  for (const term of rest.flatMap(({ terms }) => terms)) counts.set(term, (counts.get(term) ?? 0) + 1);
  const [topic, size = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  if (size < 2) break;
  topics.push({ topic, comments: rest.filter(({ terms }) => terms.includes(topic)).map(({ text }) => text) });
  rest = rest.filter(({ terms }) => !terms.includes(topic));
}
if (rest.length > 0) topics.push({ topic: "other", comments: rest.map(({ text }) => text) });
writeFileSync("topics.json", `${JSON.stringify(topics, null, 2)}\n`);
console.log(`Wrote topics.json: ${topics.map(({ topic, comments }) => `${topic} (${comments.length})`).join(", ")}.`);
