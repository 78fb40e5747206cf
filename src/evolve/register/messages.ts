import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("register", {
  noProposal: {
    en: 'There is no proposal "{proposal}".',
    zh: "没有编号为“{proposal}”的提案。",
    advice: { en: "`repertoire proposals` lists them.", zh: "`repertoire proposals` 可以列出所有提案。" },
  },
  wrongStatus: { en: "Proposal {proposal} is {standing}.", zh: "提案 {proposal} 目前的状态是“{standing}”。" },
  alreadyRegistered: {
    en: "Proposal {proposal} is registered, so it can only be rolled back.",
    zh: "提案 {proposal} 已经入库，只能回滚。",
    advice: { en: "`repertoire rollback {skill}` undoes it.", zh: "`repertoire rollback {skill}` 可以撤销它。" },
  },
  wasRefused: {
    en: "Proposal {proposal} was {standing}: {reason}",
    zh: "提案 {proposal} {standing}：{reason}",
    advice: { en: "Pass --force to overrule that.", zh: "如仍要批准，请加上 --force。" },
  },
  isDuplicate: {
    en: "{reason}",
    zh: "{reason}",
    advice: { en: "Pass --force to approve it all the same.", zh: "如仍要批准，请加上 --force。" },
  },
  skillChanged: {
    en: "{skill} has changed since proposal {proposal} was made, so it was left as it is.",
    zh: "提案 {proposal} 提出之后 {skill} 有过改动，因此没有动它。",
    advice: {
      en: "`repertoire evolve` drafts against the new text.",
      zh: "`repertoire evolve` 会基于新的内容重新起草。",
    },
  },
  forAnotherSkill: {
    en: "Proposal {proposal} is for the {skill} in {path}, which is not loaded here. Approve it where that is.",
    zh: "提案 {proposal} 针对的是 {path} 中的 {skill}，这里没有加载它。请到它所在的位置批准。",
  },
  badName: {
    en: '"{skill}" cannot name a skill. Use up to 64 letters, digits and hyphens.',
    zh: "“{skill}”不能用作技能名。请使用不超过 64 个字母、数字和连字符。",
  },
  updateMayUndo: {
    en: "{skill} is installed by {installer}. If an update undoes this change, `repertoire evolve` offers it again.",
    zh: "{skill} 由 {installer} 安装。如果更新覆盖了这项改动，`repertoire evolve` 会再次提出。",
  },
  about: { en: "{skill}, proposal {proposal}: {reason}", zh: "{skill}，提案 {proposal}：{reason}" },

  waiting: { en: "It has not been verified, and waits for trials or for review.", zh: "尚未验证，等待试验或审核。" },
  waitsForReview: { en: "It waits for review.", zh: "等待审核。" },
  addsSecret: {
    en: "It puts a secret or a personal detail into line {line} of {path}. Name the variable, never its value.",
    zh: "它把密钥或个人信息写进了 {path} 的第 {line} 行。请只写变量名，不要写它的值。",
  },
  approvedVerified: { en: "Verified, and approved by {actor}.", zh: "已验证，由 {actor} 批准。" },
  approvedUnverified: { en: "Not verified, but approved by {actor}.", zh: "未经验证，由 {actor} 批准。" },
  approved: { en: "Approved by {actor}.", zh: "由 {actor} 批准。" },
  rejected: { en: "Rejected by {actor}.", zh: "由 {actor} 拒绝。" },
  rejectedBecause: { en: "Rejected by {actor}: {reason}", zh: "由 {actor} 拒绝：{reason}" },
  rejectedAgain: { en: "{earlier} · {later}", zh: "{earlier} · {later}" },
  overtaken: { en: "Proposal {proposal} changed the skill first.", zh: "提案 {proposal} 先改动了这个技能。" },
  mergedInto: { en: "Merged into {skill}.", zh: "已并入 {skill}。" },
  archivedByMerge: {
    en: "{skill} was archived.",
    zh: "{skill} 已归档。",
    advice: { en: "`repertoire restore {skill}` brings it back.", zh: "`repertoire restore {skill}` 可以恢复它。" },
  },

  notForProbation: {
    en: "Only a patch or a new skill can go on probation. Approve it.",
    zh: "只有补丁和新技能可以试用。请直接批准。",
  },
  otherOnProbation: {
    en: "{skill} already has proposal {proposal} on probation.",
    zh: "{skill} 已有提案 {proposal} 正在试用。",
  },
  onProbation: {
    en: "On probation: it serves {share:percent} of live runs.",
    zh: "试用中：它承担 {share:percent} 的线上运行。",
  },
  probationUndecided: {
    en: "Probation ended after {runs:figure} live runs with no clear difference. It waits for review.",
    zh: "试用在 {runs:figure} 次线上运行后结束，没有明显差别。等待审核。",
  },
  probationEdited: {
    en: "Probation ended because the skill was edited: {files}.",
    zh: "技能被编辑过（{files}），试用因此结束。",
  },
  probationLost: {
    en: "{skill}: proposal {proposal} was rolled back. {reason}",
    zh: "{skill}：提案 {proposal} 已回滚。{reason}",
  },
  probationWon: {
    en: "{skill}: proposal {proposal} was promoted. {reason}",
    zh: "{skill}：提案 {proposal} 已转正。{reason}",
  },

  carriedOver: {
    en: "The skill was edited, and this still fits. It has not been verified on the new text.",
    zh: "技能被编辑过，这项改动仍然适用，但还没有在新的内容上验证。",
  },
  skillEdited: { en: "The skill was edited after this was proposed.", zh: "提案提出之后，技能被编辑过。" },
  lostAndReoffered: {
    en: "An update by its installer undid this change. It is proposed again.",
    zh: "安装程序的更新覆盖了这项改动，现已重新提出。",
  },
  lostForGood: {
    en: "An update by its installer undid this change. It no longer fits the text.",
    zh: "安装程序的更新覆盖了这项改动，它已不适用于现在的内容。",
    advice: { en: "`repertoire proposals {proposal}` shows it.", zh: "`repertoire proposals {proposal}` 可以查看它。" },
  },
  again: { en: "Again, after an update: {summaries:sentences}", zh: "更新之后再次提出：{summaries:sentences}" },

  notEditable: { en: "{path} is no text file that this proposal changes.", zh: "{path} 不是这个提案改动的文本文件。" },
  editOneRule: {
    en: "A proposal holds one rule. Keep one here, and write the rest into {path} yourself.",
    zh: "一个提案只包含一条规则。请在这里只留一条，其余的直接写入 {path}。",
  },
  editEmpty: {
    en: "{path} would be empty. To drop the change, reject the proposal.",
    zh: "{path} 不能为空。如果不要这项改动，请拒绝提案。",
  },
  editRefused: { en: "The edit was not taken. {reason}", zh: "这次编辑没有被采纳。{reason}" },
  editedBy: { en: "Edited by {actor}, from: {summary}", zh: "经 {actor} 编辑，原为：{summary}" },
  editedInto: { en: "It was edited into proposal {proposal}.", zh: "它已被编辑为提案 {proposal}。" },

  rolledBack: { en: "Rolled back by {actor}.", zh: "由 {actor} 回滚。" },
  noSuchVersion: {
    en: "No version {version} of {skill} is stored.",
    zh: "没有保存 {skill} 的版本 {version}。",
    advice: { en: "`repertoire history {skill}` lists them.", zh: "`repertoire history {skill}` 可以列出所有版本。" },
  },
  editedSinceChange: {
    en: "{skill} was edited after its last registered change, so it was left as it is.",
    zh: "{skill} 在上一次入库之后被编辑过，因此没有动它。",
    advice: {
      en: "--force rolls it back and keeps the edit as a stored version.",
      zh: "加上 --force 仍可回滚，这次编辑会保存为一个版本。",
    },
  },
  nothingToRollBack: { en: "{skill} has no registered change to roll back.", zh: "{skill} 没有可以回滚的已入库改动。" },
  notLatest: {
    en: "Proposal {proposal} is not the latest change to {skill}. Roll back the later one first.",
    zh: "提案 {proposal} 不是 {skill} 最近的一次改动。请先回滚更晚的那一次。",
  },

  outsideProject: { en: "{path} does not lead to a file in its project.", zh: "{path} 指向的不是本项目中的文件。" },
  folderGone: { en: "{path} is gone.", zh: "{path} 已不存在。" },
  lineHoldsSecret: {
    en: "A line holds a secret. Name the variable, never its value.",
    zh: "这一行含有密钥。请只写变量名，不要写它的值。",
  },
  noLineAdded: { en: "No line was added to {skill} here.", zh: "这里的 {skill} 没有添加过规则。" },
  lineElsewhere: {
    en: "No line was added to {skill} here. Run this in {folders}.",
    zh: "这里的 {skill} 没有添加过规则。请在 {folders} 中运行。",
  },
  lineEdited: {
    en: 'The line "{line}" was edited or removed, so the file was left as it is.',
    zh: "“{line}”这一行已被修改或删除，因此没有动这个文件。",
  },
});

export const standings = catalogue("standing", {
  open: { en: "open", zh: "待处理" },
  probation: { en: "on probation", zh: "试用中" },
  registered: { en: "registered", zh: "已入库" },
  rejected: { en: "rejected", zh: "已被拒绝" },
  "rolled-back": { en: "rolled back", zh: "已被回滚" },
  outdated: { en: "outdated", zh: "已过时" },
});
