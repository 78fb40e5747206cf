import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("lifecycle", {
  archivedBy: { en: "Archived by {actor}.", zh: "由 {actor} 归档。" },
  restoredBy: { en: "Restored by {actor}.", zh: "由 {actor} 恢复。" },
  skillArchived: { en: "The skill was archived.", zh: "技能已归档。" },
  folderEmpty: { en: "{path} no longer holds a skill.", zh: "{path} 中已经没有技能。" },
  needed: {
    en: "{skill} is needed by {dependents}.",
    zh: "{dependents} 依赖 {skill}。",
    advice: { en: "--force archives it all the same.", zh: "如仍要归档，请加上 --force。" },
  },
  installed: {
    en: "{skill} is installed by {installer}; remove it there.",
    zh: "{skill} 由 {installer} 安装，请在那里移除。",
    advice: { en: "--force archives it all the same.", zh: "如仍要归档，请加上 --force。" },
  },
  archivedElsewhere: {
    en: "{skill} was archived from {path}. Restore it in that project.",
    zh: "{skill} 是从 {path} 归档的。请在那个项目中恢复。",
  },
  notArchived: {
    en: 'No skill named "{skill}" is archived.',
    zh: "归档中没有名为“{skill}”的技能。",
    advice: { en: "`repertoire archive` lists those that are.", zh: "`repertoire archive` 可以列出已归档的技能。" },
  },
  nameTaken: {
    en: "The library has a skill named {skill} again, in {path}.",
    zh: "技能库中又有了名为 {skill} 的技能，位于 {path}。",
  },
  weakest: {
    en: "The weakest skill when {skill} passed the cap of {limit}.",
    zh: "{skill} 加入后超过了 {limit} 个的上限，而它是最弱的技能。",
  },
  evicted: {
    en: "{skill} was archived to stay within the cap.",
    zh: "为了不超过上限，{skill} 已归档。",
    advice: { en: "`repertoire restore {skill}` brings it back.", zh: "`repertoire restore {skill}` 可以恢复它。" },
  },
  overCap: {
    en: "The library is over its cap of {limit}, and the rest may be archived only by hand.",
    zh: "技能库超过了 {limit} 个的上限，其余的技能只能手动归档。",
    advice: { en: "See `repertoire cleanup`.", zh: "请查看 `repertoire cleanup`。" },
  },
  idle: {
    en: "Not loaded in {days|day}, nor by the last {requests} requests.",
    zh: "{days} 天没有被加载，最近 {requests} 个请求也没有用到。",
  },
  neverLoaded: {
    en: "Never loaded in {days|day}, nor by the last {requests} requests.",
    zh: "{days} 天来从未被加载，最近 {requests} 个请求也没有用到。",
  },
  libraryInDatabase: {
    en: "The library is the database's. Start the skill with `repertoire new NAME --skills DIR`, then run `repertoire team push DIR`.",
    zh: "技能库保存在数据库中。请用 `repertoire new NAME --skills DIR` 新建技能，再运行 `repertoire team push DIR`。",
  },
  exists: {
    en: '"{skill}" already exists at {path}. Edit it, or choose another name.',
    zh: "“{skill}”已存在于 {path}。请直接编辑它，或者换一个名字。",
  },
});
