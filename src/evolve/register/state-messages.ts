import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("state", {
  moved: {
    en: "Nothing was done, as things have changed since you looked. {change}",
    zh: "你查看之后情况有了变化，本次操作没有执行。{change}",
  },
  foreign: {
    en: '"{seen}" is not a state of this. Look at it again, and then decide.',
    zh: "“{seen}”不是它的状态。请重新查看后再决定。",
  },
  proposal: {
    en: "Proposal {proposal} was changed by {actor} at {time}, and is now {standing}: {reason}",
    zh: "提案 {proposal} 已于 {time} 被 {actor} 改动，现在的状态是“{standing}”：{reason}",
  },
  register: { en: "{skill} was changed by {actor} at {time}.", zh: "{skill} 已于 {time} 被 {actor} 改动。" },
  rollback: { en: "{skill} was rolled back by {actor} at {time}.", zh: "{skill} 已于 {time} 被 {actor} 回滚。" },
  archive: { en: "{skill} was archived by {actor} at {time}.", zh: "{skill} 已于 {time} 被 {actor} 归档。" },
  restore: { en: "{skill} was restored by {actor} at {time}.", zh: "{skill} 已于 {time} 被 {actor} 恢复。" },
  pinned: { en: "{skill} was pinned by {actor} at {time}.", zh: "{skill} 已于 {time} 被 {actor} 固定。" },
  unpinned: { en: "{skill} was unpinned by {actor} at {time}.", zh: "{skill} 已于 {time} 被 {actor} 取消固定。" },
  edited: { en: "The files of {skill} were edited at {time}.", zh: "{skill} 的文件已于 {time} 被编辑。" },
  changed: { en: "{skill} has changed.", zh: "{skill} 有了变化。" },
  evicts: {
    en: "To stay within the cap, this would now archive {skills}.",
    zh: "为了不超过上限，现在这会归档 {skills}。",
  },
  evictsNone: { en: "This would no longer archive another skill.", zh: "现在这不会再归档别的技能。" },
});
