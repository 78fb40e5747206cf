import { expect, it } from "vitest";
import { conflict } from "../errors.js";
import { catalogue, firstOf, sentences } from "./catalogue.js";
import { acceptedLanguage, userLanguage } from "./language.js";
import { withAdvice } from "./message.js";
import { fromStored, toStored } from "./stored.js";
import { worded } from "./worded.js";

const messages = catalogue("sample", {
  broken: { en: "It breaks {count|request}: {task:quoted}.", zh: "它会破坏 {count} 个请求：{task:quoted}。" },
  refused: {
    en: "{skill} was refused: {reason}",
    zh: "{skill} 被拒绝了：{reason}",
    advice: { en: "Pass --force.", zh: "请加上 --force。" },
  },
});
const refusal = (task) => messages.refused({ skill: "pdf", reason: messages.broken({ count: 1_200, task }) });

it("words a message inside another in the same language", () => {
  expect(refusal("merge")).toMatchObject({
    code: "sample.refused",
    en: 'pdf was refused: It breaks 1,200 requests: "merge".',
    zh: "pdf 被拒绝了：它会破坏 1200 个请求：“merge”。",
  });
  expect(firstOf(["a", "b", "c"], 2)).toMatchObject({ en: "a, b, and 1 more", zh: "a、b，另有 1 个" });
});

it("leaves braces and dollar signs in a field as they are", () => {
  expect(refusal("{skill} $& $1").en).toContain('"{skill} $& $1"');
});

it("keeps advice for the command line, also from a message inside", () => {
  expect(withAdvice(sentences("Stop.", false, refusal("x")), "zh")).toMatch(/^Stop\.pdf .*。请加上 --force。$/);
  const error = conflict(refusal("x"));
  expect(error.message).not.toContain("--force");
  expect(error).toMatchObject({ code: "sample.refused", facts: { skill: "pdf", reason: expect.any(String) } });
});

it("gives results strings, with the code and fields beside them", () => {
  const message = messages.broken({ count: 1, task: "x" });
  const [text, fields] = ['It breaks 1 request: "x".', { count: 1, task: "x" }];
  expect(JSON.parse(JSON.stringify(worded([{ message, reason: message, notes: [message, "typed"] }])))).toEqual([
    {
      message: text,
      code: "sample.broken",
      fields,
      reason: text,
      reasonCode: "sample.broken",
      reasonFields: fields,
      notes: [text, "typed"],
    },
  ]);
});

it("stores both languages without secrets, and a person's words as they are", () => {
  expect(fromStored(toStored(refusal("merge")))).toEqual(refusal("merge"));
  expect(toStored(refusal("log in with password=hunter2hunter2"))).not.toContain("hunter2");
  expect(toStored(refusal(`${"word ".repeat(20)}ending`))).not.toContain("ending");
  for (const typed of ["太长了", '{"code": 404}', '{"code":']) expect(fromStored(toStored(typed))).toBe(typed);
});

it.each([
  [{ LANG: "zh_CN.UTF-8" }, "zh"],
  [{ LANG: "zh_TW" }, "zh"],
  [{ LANG: "zh_CN.UTF-8", LC_MESSAGES: "en_US.UTF-8" }, "en"],
  [{ LC_MESSAGES: "en_US.UTF-8", LC_ALL: "zh_HK.UTF-8" }, "zh"],
  [{ LANG: "en_US.UTF-8", LANGUAGE: "fr:zh_CN:en" }, "zh"],
  [{ LC_ALL: "C", LANGUAGE: "zh_CN" }, "en"],
  [{ LANG: "zha_CN" }, "en"],
])("reads the locale %o as %s", (variables, language) => {
  expect(userLanguage("auto", variables)).toBe(language);
});

it.each([
  ["zh-TW,zh;q=0.9,en;q=0.8", "zh"],
  ["en;q=0.5, ZH-Hans", "zh"],
  ["de, en;q=0.9, zh;q=0.8", "en"],
  ["zh;q=0", "en"],
  ["*", "en"],
  [undefined, "en"],
])("reads Accept-Language: %s as %s", (header, language) => {
  expect(acceptedLanguage(header)).toBe(language);
});
