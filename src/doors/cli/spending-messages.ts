import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("cliSpending", {
  estimate: {
    en: "This takes about {cost} of {agent}, with a cap of {cap}.",
    zh: "这大约需要 {cost}（{agent}），上限为 {cap}。",
  },
  nothingSpent: { en: "Nothing was spent.", zh: "没有任何花费。" },
  addYes: { en: "Add --yes to go on.", zh: "加上 --yes 即可继续。" },
  notAnswers: {
    en: "{place} must be an object, from questions' ids to their answers.",
    zh: "{place}：必须是一个对象，键为问题编号，值为回答。",
  },
  writeAnswers: {
    en: 'Write {"ID": answer, …} to a file, and run `{command} --answers FILE`.',
    zh: '请把 {"ID": answer, …} 写入文件，然后运行 `{command} --answers FILE`。',
  },
});
