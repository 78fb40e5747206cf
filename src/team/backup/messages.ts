import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("backup", {
  exists: {
    en: "{path} exists. Name a new file.",
    zh: "{path} 已存在。请指定新的文件名。",
    advice: { en: "--force replaces an old one.", zh: "加上 --force 可覆盖旧文件。" },
  },
  leftOut: { en: "{subject}: {problem}", zh: "{subject}：{problem}" },
  notBackup: {
    en: "{path} is not a backup of Repertoire. Nothing was changed.",
    zh: "{path} 不是 Repertoire 的备份。未做任何改动。",
  },
  newer: {
    en: "{path} was made by a newer release. Upgrade Repertoire. Nothing was changed.",
    zh: "{path} 由更新的版本生成，请升级 Repertoire。未做任何改动。",
  },
  damaged: {
    en: "{path} is damaged, or is not a backup ({problem}). Nothing was changed.",
    zh: "{path} 已损坏，或者不是备份（{problem}）。未做任何改动。",
  },
  notJson: { en: "not JSON", zh: "不是 JSON" },
  incomplete: { en: "{path} is incomplete. Nothing was changed.", zh: "{path} 不完整。未做任何改动。" },
  foreignTable: {
    en: '{path} has a table "{table}" that is not Repertoire\'s.',
    zh: "{path} 中的表“{table}”不属于 Repertoire。",
  },
  notEmpty: {
    en: "The database is not empty (it has {table}), so nothing was changed.",
    zh: "数据库不是空的（{table} 中已有数据），因此未做任何改动。",
    advice: {
      en: "Restore into a new --home, or a new PostgreSQL database that no server uses yet.",
      zh: "请恢复到新的 --home，或尚无服务器使用的新 PostgreSQL 数据库。",
    },
  },
  folderDiffers: {
    en: "{path} differs from the backup's {skill}, so nothing was changed.",
    zh: "{path} 与备份中的 {skill} 不同，因此未做任何改动。",
    advice: { en: "Name a new folder with --skills.", zh: "请用 --skills 指定新的文件夹。" },
  },
});
