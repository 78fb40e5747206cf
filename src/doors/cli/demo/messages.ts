import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("demo", {
  nothingProposed: { en: "Nothing was proposed.", zh: "没有产生提案。" },
  score: { en: "{passed} of {total} reports are right", zh: "{total} 份报告中有 {passed} 份正确" },
  opening: {
    en: "No language model takes part. A scripted agent follows the skill and runs its real scripts, in a scratch folder.",
    zh: "全程没有语言模型参与。一个脚本化的智能体在临时文件夹里按技能行事，并真实地运行其中的脚本。",
  },
  observe: {
    en: "\n1. Observe\n   With {skill} as written, {score}.",
    zh: "\n1. 观察\n   使用原样的 {skill} 时，{score}。",
  },
  broken: {
    en: '   An edit loses its sentiment step. Now {score}: "{failure}"',
    zh: "   一次编辑弄丢了它的情感分析步骤。现在 {score}：“{failure}”",
  },
  reflect: { en: "\n2. Reflect\n   Cause: {cause}. {summary}", zh: "\n2. 反思\n   原因：{cause}。{summary}" },
  notRepaired: { en: "The skill was not repaired. {reason}", zh: "技能没有修好。{reason}" },
  generate: { en: "\n3. Generate\n{diff}", zh: "\n3. 生成\n{diff}" },
  verify: {
    en: "\n4. Verify\n   The old and the new text ran {rollouts} times in all. Verdict: {verdict}. {reason}",
    zh: "\n4. 验证\n   新旧两个版本共运行了 {rollouts} 次。结论：{verdict}。{reason}",
  },
  register: {
    en: "\n5. Register\n   Version {version} now serves, and {score}.",
    zh: "\n5. 入库\n   现在使用的是版本 {version}，{score}。",
  },
});
