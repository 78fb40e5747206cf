import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("learn", {
  asking: { en: "Asking {advisor}", zh: "正在询问 {advisor}" },
  answerUnusable: {
    en: "An answer of {advisor} could not be used: {reason}",
    zh: "{advisor} 的一个回答无法使用：{reason}",
  },
  advisorFailed: { en: "{advisor} failed: {reason}", zh: "{advisor} 出错：{reason}" },
  draftRefused: { en: "A draft for {skill} was refused: {reason}", zh: "{skill} 的一份草稿被拒绝：{reason}" },
  draftPassedOver: { en: "A draft was passed over: {reason}", zh: "跳过了一份草稿：{reason}" },
  noQuote: {
    en: "A proposal has no quote that stands in the records. Copy them word for word.",
    zh: "提案的引文在记录中找不到。引文必须逐字照抄。",
  },
  noChange: { en: "A proposal changes nothing.", zh: "提案没有任何改动。" },
  judgedSince: { en: "A model has judged this since.", zh: "此后已由模型重新判断。" },

  newSkill: { en: "A new skill. {why}", zh: "新技能。{why}" },
  newRule: { en: 'Add the rule "{line}". {why}', zh: "添加规则“{line}”。{why}" },
  newDescription: { en: "Change the description.", zh: "修改描述。" },
  routine: { en: "This was done {count} times with the same commands.", zh: "这件事用同样的命令做过 {count} 次。" },
  saidOften: { en: "The user said this {count} times.", zh: "用户说过 {count} 次。" },
  madeRule: { en: "The user made this a rule.", zh: "用户把它定为了规则。" },
  recovered: {
    en: "The agent got past this error in the same way in {count} conversations.",
    zh: "智能体在 {count} 次对话中都用同样的办法解决了这个错误。",
  },
  misrouted: { en: "Routing went wrong for {count|request}.", zh: "有 {count} 个请求的路由出了错。" },
  sameJob: {
    en: "It does the same job as {skill}, which is archived.",
    zh: "它与 {skill} 做的是同一件事，后者将被归档。",
  },

  cannotSave: { en: "The skill cannot be saved: {reason}", zh: "无法保存这个技能：{reason}" },
  fromConversation: {
    en: "A new skill, saved from a conversation: {description}",
    zh: "从对话中保存的新技能：{description}",
  },
  notAsked: { en: "the records do not show the user asking for it", zh: "记录中看不出用户提过这个要求" },
  saved: { en: "Not verified, but saved at the user's request.", zh: "未经验证，应用户要求保存。" },
  waitsForUser: {
    en: "It waits for the user's yes, because {reasons:clauses}: `repertoire approve {proposal}`.",
    zh: "等待用户同意，因为{reasons:clauses}：`repertoire approve {proposal}`。",
  },
});
