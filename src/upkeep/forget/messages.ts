import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("forget", {
  noScope: {
    en: "Say what to forget: either all of it, or what meets some conditions.",
    zh: "请指明要清除什么：要么全部，要么给出条件。",
    advice: {
      en: "Pass --all, or any of --older-than DAYS, --session ID, --skill NAME and --matching TEXT.",
      zh: "请使用 --all，或 --older-than 天数、--session ID、--skill 名称、--matching 文本中的任意几个。",
    },
  },
  spaceKept: {
    en: "The text is removed, but its space stays in the database for new records: {problem}",
    zh: "文本已清除，但所占空间仍留在数据库中，供新记录使用：{problem}",
  },
  logKept: {
    en: "Another process is reading the database, so its log keeps the text until that one ends.",
    zh: "另一个进程正在读取数据库；在它结束之前，这些文本仍会留在数据库日志中。",
  },
});
