import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("reflect", {
  lacked: {
    en: "{failures} failures lacked {actions}, which {having} of {successes} successes ran.",
    zh: "{failures} 次失败都缺少 {actions}；{successes} 次成功中有 {having} 次执行了。",
  },
  reversed: {
    en: '{failures} failures ran "{second}" before "{first}"; {having} of {successes} successes ran them the other way round.',
    zh: "{failures} 次失败都先执行“{second}”再执行“{first}”；{successes} 次成功中有 {having} 次顺序相反。",
  },
  uncovered: {
    en: 'No skill covers {count} tasks like "{task}".',
    zh: "有 {count} 个类似“{task}”的任务没有技能覆盖。",
  },
  noReason: { en: "No reason was recorded.", zh: "没有记录原因。" },
  noGroup: {
    en: "There is no failure group {group}. Groups change as tasks are recorded or forgotten.",
    zh: "没有失败分组 {group}。记录或清除任务后，分组会变化。",
    advice: { en: "`repertoire failures` lists them.", zh: "运行 `repertoire failures` 可列出现有分组。" },
  },
});
