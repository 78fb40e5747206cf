import { expect, it } from "vitest";
import { looksLikeApproval, looksLikeCorrection } from "../../records/correction.js";
import { sentence } from "../generate/wording.js";
import { isSameLesson, lessonOf } from "./lesson.js";

const same = (one, other) => isSameLesson(lessonOf(one), lessonOf(other), 0.5);

it.each([
  ["No, use pnpm, not npm", "I told you to use pnpm instead of npm!", "Use pnpm, not npm."],
  ["You forgot to update the changelog", "you didn't update the changelog again.", "Update the changelog."],
  ["Don't push to main.", "Stop pushing to main", "Don't push to main."],
  ["You used npm again. Use pnpm", "No, pnpm", "Use pnpm."],
  ["You left out the license header", "Remember to add the license header", "Do not leave out the license header."],
  [
    "The amounts must be in cents, not dollars",
    "Actually, amounts should be in cents",
    "The amounts must be in cents, not dollars.",
  ],
  ["又没跑测试就提交了", "记得先跑测试再提交", "先跑测试再提交。"],
  ["不对，要先更新变更日志", "你又忘了更新变更日志", "要先更新变更日志。"],
  ["不要用 npm，用 pnpm", "我说过了，用pnpm，别用npm", "不要用 npm，用 pnpm。"],
  ["变更日志用中文写啊，说过多少遍了", "不对，变更日志要用中文写", "变更日志用中文写。"],
  ["说了用 pnpm，不要用 npm", "别用 npm，用 pnpm", "用 pnpm，不要用 npm。"],
  ["No, undo that. Sign the tag", "You forgot to sign the tag", "Sign the tag."],
  ["错了，金额要保留两位小数", "不对，金额保留两位小数啊", "金额要保留两位小数。"],
])("takes %s and %s for one correction", (one, other, rule) => {
  expect([looksLikeCorrection(one), looksLikeCorrection(other), same(one, other)]).toEqual([true, true, true]);
  expect(sentence(lessonOf(one).rule)).toBe(rule);
});

it.each([
  ["No, use pnpm, not npm", "No, use npm, not pnpm"],
  ["You forgot to update the changelog", "You forgot to update the lockfile"],
  ["Don't push to main", "You forgot to push to main"],
  ["No, that's wrong", "No, that's wrong"],
  ["不对", "不对"],
  ["不要用 npm，用 pnpm", "不要用 pnpm，用 npm"],
  ["不对，要先更新变更日志", "不对，要先更新依赖"],
])("keeps %s apart from %s", (one, other) => {
  expect(same(one, other)).toBe(false);
});

it.each([
  "No, undo that",
  "Wait, don't publish yet",
  "不对，重新来一遍",
  "等等，先别发布",
  "不对，我说的是另一个项目",
  "不对，为什么这么慢？",
])("learns nothing from %s, however often it is said", (correction) => {
  expect(same(correction, correction)).toBe(false);
});

it.each([
  "No problem, go ahead",
  "Now add a note about the wrong password error",
  "Don't worry about it",
  "Explain this:\n```\nNo, you forgot the key\n```",
  "不对称加密怎么实现？",
  "别的文件也看一下",
])("sees no correction in %s", (prompt) => {
  expect(looksLikeCorrection(prompt)).toBe(false);
});

it("takes only unreserved thanks for approval", () => {
  const prompts = ["Thanks!", "好的，谢谢", "Thanks, but the total is off", "Great Britain's exports"];
  expect(prompts.map(looksLikeApproval)).toEqual([true, true, false, false]);
});

it("reads corrections and thanks in traditional characters", () => {
  const prompts = ["不對，要先更新變更日誌", "錯了，金額要保留兩位小數", "不對稱加密怎麼實現？"];
  expect(prompts.map(looksLikeCorrection)).toEqual([true, true, false]);
  expect(["謝謝", "謝謝，不過總數不對"].map(looksLikeApproval)).toEqual([true, false]);
});
