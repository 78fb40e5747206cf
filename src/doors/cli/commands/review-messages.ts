import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("cli-review", {
  lineRemoved: { en: "The line that was added last has left {skill}.", zh: "最后添加的那一行已从 {skill} 中移除。" },
  undoWhat: { en: "Name the skill or the file to roll back.", zh: "请指明要回滚哪个技能或文件。" },
  canUndo: { en: "Proposals have changed {skills}.", zh: "提案改动过的有：{skills}。" },
  wentBack: {
    en: "{skill} is back at version {version}. `--to {from}` undoes this.",
    zh: "{skill} 已回到版本 {version}。`--to {from}` 可以撤销这次回滚。",
  },
  left: {
    en: "{skill} was new, so it left the library. `repertoire restore {skill}` brings it back.",
    zh: "{skill} 是新技能，因此已移出技能库。`repertoire restore {skill}` 可以恢复它。",
  },
  pinned: { en: "{skill} is pinned.", zh: "{skill} 已固定。" },
  unpinned: { en: "{skill} is no longer pinned.", zh: "{skill} 已取消固定。" },

  heading: { en: "{proposal}  {skill} ({status})", zh: "{proposal}  {skill}（{status}）" },
  verified: { en: "{status}, verified", zh: "{status}，已验证" },
  unverified: { en: "{status}, unverified", zh: "{status}，未验证" },
  skillEdited: { en: "{status}, skill edited", zh: "{status}，技能已被编辑" },
  none: {
    en: "No proposals. `repertoire learn` drafts them from your work.",
    zh: "没有提案。`repertoire learn` 可以根据你的工作起草。",
  },
  showsOne: {
    en: "`repertoire proposals ID` shows one with its diff.",
    zh: "`repertoire proposals ID` 可以查看提案及其改动。",
  },
  cause: { en: "Cause: {cause} (from {origin})", zh: "原因：{cause}（来源：{origin}）" },
  notGiven: { en: "not given", zh: "未说明" },
  noEvidence: { en: "Evidence: none.", zh: "证据：无。" },
  evidence: {
    en: "Evidence: {kind}, {current:percent} to {candidate:percent} over {rollouts} runs; {evidence} of the {threshold} needed.",
    zh: "证据：{kind}，{rollouts} 次运行，从 {current:percent} 到 {candidate:percent}；强度 {evidence}，需要 {threshold}。",
  },
  oneSided: {
    en: "Evidence: {kind}, {rollouts|run}, with no score yet for one of the versions.",
    zh: "证据：{kind}，{rollouts} 次运行，其中一个版本还没有得分。",
  },
  cost: { en: "It cost {cost}.", zh: "花费了 {cost}。" },
  holds: { en: "Needs approval because {reasons:clauses}.", zh: "需要批准，因为{reasons:clauses}。" },
  editFits: {
    en: "The skill was edited since ({files}). The change below is on the new text, where it has not been verified.",
    zh: "技能此后被编辑过（{files}）。下面的改动基于新的内容，还没有在其上验证。",
  },
  editClashes: {
    en: "The skill was edited since ({files}), and this change no longer fits.",
    zh: "技能此后被编辑过（{files}），这项改动已不再适用。",
  },
  evicts: { en: "The library is at its cap, so this archives {skills}.", zh: "技能库已达上限，这会归档 {skills}。" },
  endsProbation: { en: "Approving it ends the probation of {proposal}.", zh: "批准它会结束 {proposal} 的试用。" },
  declined: { en: "Nothing was changed.", zh: "没有做任何改动。" },
  quotes: { en: "Quotes:", zh: "引文：" },
  failures: { en: "Written from {count|failure}:", zh: "来自 {count} 次失败：" },
  examples: { en: "Drawn from {count|task} that did not fail.", zh: "参考了 {count} 个没有失败的任务。" },
  next: {
    en: "`repertoire verify {proposal}` tests it. `repertoire approve {proposal} --seen {state}`, with --probation to try it live, or `repertoire reject {proposal}`.",
    zh: "`repertoire verify {proposal}` 可以验证它。用 `repertoire approve {proposal} --seen {state}` 批准（加上 --probation 则先试用），或用 `repertoire reject {proposal}` 拒绝。",
  },

  archived: {
    en: "Archived {skill}. `repertoire restore {skill}` brings it back.",
    zh: "已归档 {skill}。`repertoire restore {skill}` 可以恢复它。",
  },
  restored: { en: "Restored {skill} to {path}.", zh: "已把 {skill} 恢复到 {path}。" },
  noneIdle: { en: "No skill has been idle for long enough.", zh: "没有闲置足够久的技能。" },
  howToArchive: {
    en: "`repertoire archive SKILL` takes one out, and `restore` brings it back.",
    zh: "`repertoire archive SKILL` 可以归档技能，`restore` 可以恢复。",
  },
  archiveEmpty: { en: "The archive is empty.", zh: "归档是空的。" },
  restoringEvicts: {
    en: "The library is at its cap, so restoring {restored} archives {skills}.",
    zh: "技能库已达上限，恢复 {restored} 会归档 {skills}。",
  },
});
