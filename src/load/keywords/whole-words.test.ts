import { expect, it } from "vitest";
import { termsIn } from "./request-terms.js";
import { wholeWords } from "./whole-words.js";

const sharedWith = (request, text) => {
  const held = new Set(termsIn(text).map(({ word }) => word));
  return wholeWords(
    request,
    termsIn(request).flatMap(({ word }) => (held.has(word) ? word : [])),
  );
};

it.each([
  ["帮我分析用户反馈", "分析用户反馈，生成报告", ["分析", "用户", "反馈"]],
  ["幫我分析用戶反饋", "分析用户反馈", ["分析", "用戶", "反饋"]],
  ["请做代码审查", "请求代码审查", ["代码", "审查"]],
  ["创建模板", "数学建模", []],
  ["清洗 CSV 里的数据", "CSV 数据清洗", ["清洗", "csv", "数据"]],
  ["merge these reports", "Merge reports", ["merge", "reports"]],
])("gives the words of %s that matched, whole and as typed", (request, text, words) => {
  expect(sharedWith(request, text)).toEqual(words);
});
