import { catalogue } from "./messages/catalogue.js";

export const messages = catalogue("files", {
  notUtf8: {
    en: "{source} is not valid UTF-8. Save it as UTF-8, not UTF-16 or GBK.",
    zh: "{source} 不是有效的 UTF-8。请以 UTF-8 保存，不要用 UTF-16 或 GBK。",
  },
  notRegular: { en: "{path} is not a regular file.", zh: "{path} 不是普通文件。" },
  badJson: { en: "{path}: {problem}", zh: "{path}：{problem}" },
  cannotWrite: { en: "Cannot write {path}: {problem}.", zh: "无法写入 {path}：{problem}。" },
});
