import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("changes", {
  madeElsewhere: {
    en: "The last change to {skill} was made in {path}. Roll it back there.",
    zh: "{skill} 最近一次改动发生在 {path}。请到那里回滚。",
  },
  teamOwned: {
    en: "{skill} belongs to the team. Change it on the team's server.",
    zh: "{skill} 属于团队。请在团队的服务器上修改。",
  },
  overtaken: {
    en: "{path} has changed in the meantime, so it was left as it is.",
    zh: "{path} 在此期间有过改动，因此没有动它。",
  },
  edited: { en: "{path} was edited, so it was left as it is.", zh: "{path} 被编辑过，因此没有动它。" },
  copyDiffers: {
    en: "{path} has other files than the {skill} that was changed, so it was left as it is.",
    zh: "{path} 的文件与被改动的 {skill} 不同，因此没有动它。",
  },
  copyUnchanged: { en: "The copy in {path} was not changed: {reason}", zh: "{path} 中的副本没有改动：{reason}" },
  unfinished: {
    en: "An interrupted change to {skill} was not made: {reason}",
    zh: "对 {skill} 的一次改动被中断，没能完成：{reason}",
  },
  unwritten: { en: "{path} could not be written.", zh: "无法写入 {path}。" },
  attributes: {
    en: "A link or a folder's mode in {path} was not restored: {reason}",
    zh: "{path} 中的链接或文件夹权限没有恢复：{reason}",
  },
});
