import { catalogue } from "../messages/catalogue.js";

export const messages = catalogue("database", {
  noDriver: {
    en: "This needs a database, but the SQLite driver libsql cannot load ({problem}). Install libsql beside the program, or name a PostgreSQL database in REPERTOIRE_DATABASE. Routing works without one.",
    zh: "此功能需要数据库，但 SQLite 驱动 libsql 无法加载（{problem}）。请在程序旁安装 libsql，或用 REPERTOIRE_DATABASE 指定 PostgreSQL 数据库。路由不需要数据库。",
  },
  noLocks: {
    en: "Locking {path} needs libsql, which cannot load ({problem}). Install it beside the program.",
    zh: "锁定 {path} 需要 libsql，但它无法加载（{problem}）。请在程序旁安装它。",
  },
  readOnly: {
    en: "{path} or its folder is read-only ({problem}). Name a folder that can be written in REPERTOIRE_HOME, or a PostgreSQL database in REPERTOIRE_DATABASE.",
    zh: "{path} 或其所在文件夹是只读的（{problem}）。请用 REPERTOIRE_HOME 指定可写的文件夹，或用 REPERTOIRE_DATABASE 指定 PostgreSQL 数据库。",
  },
  damaged: {
    en: "{path} is damaged. Move it away, and then run `repertoire restore-backup` or start afresh ({problem}).",
    zh: "{path} 已损坏（{problem}）。请把它移走，然后运行 `repertoire restore-backup`，或者从头开始。",
  },
  diskFailing: {
    en: "{path} cannot be used: its disk is full or failing ({problem}).",
    zh: "{path} 无法使用：磁盘已满或出现故障（{problem}）。",
  },
  diskFull: {
    en: "{path} cannot be written, as its disk is full ({problem}).",
    zh: "磁盘已满，无法写入 {path}（{problem}）。",
  },
  cannotOpen: { en: "Cannot open {path}: {problem}", zh: "无法打开 {path}：{problem}" },
  cannotOpenPostgres: {
    en: "Cannot open the PostgreSQL database: {problem}",
    zh: "无法打开 PostgreSQL 数据库：{problem}",
  },
  badUrl: {
    en: 'The "database" setting must be a URL that starts with postgres://.',
    zh: "database 设置必须是以 postgres:// 开头的 URL。",
  },
  connectionLost: { en: "Lost a connection to PostgreSQL: {problem}", zh: "与 PostgreSQL 的一个连接已断开：{problem}" },
});
