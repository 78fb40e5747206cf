// Usage: sentiment.mjs FILE [COLUMN]. Labels each comment from word lists, and writes sentiment.json.
import { writeFileSync } from "node:fs";
import { readComments } from "./comments.mjs";

const MIN_CONFIDENCE = 0.6;
const PRAISE =
  /\b(?:lov(?:e|ed|es)|great|good|excellent|amazing|fast|easy|accurate|helpful|friendly|smooth|reliable|happy|perfect|recommend|thanks|works?)\b|好用|很好|满意|喜欢|推荐|流畅|方便|准确|及时|简洁|漂亮|很快|稳定|不错|值得|很棒/gi;
const COMPLAINT =
  /\b(?:crash\w*|broken|bug\w*|fail\w*|slow|bad|terribl[ey]|awful|hate|frustrat\w+|disappoint\w+|confus\w+|expensive|wrong|useless|errors?|freez\w+|refund|worst|cannot|can't)\b|闪退|崩溃|失败|失望|卡顿|太慢|很慢|太贵|难用|很差|太差|不值|退款|报错|收不到|打不开|垃圾/gi;
const NEGATION = /(?:\b(?:not|never|no|hardly)|n['’]t)\s+(?:\w+\s+)?$|[不没][有太很够会再]?$/i;

function classify(text) {
  const votes = { positive: 0, negative: 0 };
  const count = (words, plain, negated) => {
    for (const { index } of text.matchAll(words)) {
      votes[NEGATION.test(text.slice(Math.max(0, index - 30), index)) ? negated : plain]++;
    }
  };
  count(PRAISE, "positive", "negative");
  count(COMPLAINT, "negative", "positive");
  const leaning = votes.positive > votes.negative ? "positive" : "negative";
  // Laplace's rule: no evidence, or evidence both ways, gives 0.5.
  const confidence = (votes[leaning] + 1) / (votes.positive + votes.negative + 2);
  return {
    text,
    label: confidence < MIN_CONFIDENCE ? "uncertain" : leaning,
    confidence: Number(confidence.toFixed(2)),
  };
}

const results = readComments(process.argv[2], process.argv[3]).map(classify);
writeFileSync("sentiment.json", `${JSON.stringify(results, null, 2)}\n`);
const total = (label) => `${results.filter((result) => result.label === label).length} ${label}`;
console.log(`Wrote sentiment.json: ${["positive", "negative", "uncertain"].map(total).join(", ")}.`);
