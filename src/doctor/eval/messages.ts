import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("eval", {
  nothingToTest: {
    en: "There is nothing to test. Give labelled requests, add evals/triggers.json to a skill, or run `repertoire teach` and test its examples.",
    zh: "没有可测试的内容。请提供带标注的请求，或给技能添加 evals/triggers.json，或先运行 `repertoire teach` 再测试它写的示例。",
    advice: { en: "--examples does that.", zh: "测试示例请加上 --examples。" },
  },
  noSkill: { en: 'No skill is named "{skill}".', zh: "没有名为“{skill}”的技能。" },
  routing: { en: "Routing", zh: "正在路由" },
  noRequests: { en: "{path} holds no requests.", zh: "{path} 中没有请求。" },
  tooLarge: { en: "{path} is over 4 MiB.", zh: "{path} 超过了 4 MiB。" },
  item: { en: "{place} item {number}", zh: "{place} 第 {number} 项" },
  noQuery: { en: '{place} needs a "query" that is text.', zh: "{place}：需要文本形式的“query”。" },
  unclearTrigger: {
    en: '{place} needs "should_trigger" to be true or false.',
    zh: "{place}：“should_trigger”必须是 true 或 false。",
  },
  noOwner: {
    en: "{place} needs a skill for its trigger test.",
    zh: "{place}：触发测试需要指明技能。",
    advice: { en: "Name one with --skill.", zh: "请用 --skill 指定。" },
  },
  noExpected: {
    en: '{place} needs "expected": the skills that should load, or [].',
    zh: "{place}：需要“expected”，即应当加载的技能，或者 []。",
  },
});
