import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("records", {
  choicesNotNoted: {
    en: "Could not note which skills the agent chose: {problem}",
    zh: "无法记下智能体选用了哪些技能：{problem}",
  },
  setAside: {
    en: "{path} is damaged or from a newer release, and was set aside.",
    zh: "{path} 已损坏或来自更新的版本，已搁置一旁。",
  },
  importing: { en: "Importing transcripts", zh: "正在导入对话记录" },
  oneProposal: {
    en: "Repertoire: a correction that you repeated became an unverified proposal for {skill}. See it with `repertoire proposals {proposal}`; take it with `repertoire approve {proposal}`, or try it with `repertoire approve {proposal} --probation`.",
    zh: "Repertoire：你多次提出的一条纠正已成为 {skill} 的提案，尚未验证。用 `repertoire proposals {proposal}` 查看，用 `repertoire approve {proposal}` 批准，或用 `repertoire approve {proposal} --probation` 先试用。",
  },
  manyProposals: {
    en: "Repertoire: your repeated corrections became {count} unverified proposals. `repertoire proposals` shows them.",
    zh: "Repertoire：你多次提出的纠正已成为 {count} 个提案，尚未验证。用 `repertoire proposals` 查看。",
  },
});
