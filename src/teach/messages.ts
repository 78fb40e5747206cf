import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("teach", {
  markUnclear: {
    en: "Either name skills, as right or as wrong, or say that none should load.",
    zh: "请指出哪些技能是对的或错的，或者说明不该加载任何技能，二者选其一。",
    advice: { en: "--not names a wrong one, and --none says none.", zh: "错的技能用 --not，不加载用 --none。" },
  },
  noWords: { en: "The request has no words to know it by.", zh: "这个请求里没有可供识别的字词。" },
  onlyGoesOn: {
    en: "{request:quoted} means something else in every conversation. Mark the request that it follows.",
    zh: "{request:quoted}在每次对话里的意思都不同。请标记它前面的那个请求。",
  },
  otherProject: {
    en: "{skill} belongs to another project. Mark it from that project's folder.",
    zh: "{skill} 属于另一个项目。请在那个项目的文件夹里标记。",
  },
  rightAndWrong: { en: "{skill} cannot be both right and wrong.", zh: "{skill} 不能既是对的又是错的。" },
  manualOnly: {
    en: "{skill} is manual-only or switched off, and loads only when named.",
    zh: "{skill} 仅限手动使用或已被关闭，只有点名时才会加载。",
  },
  tooManyMarks: {
    en: "There are {limit:figure} marks, the most. Remove one first.",
    zh: "标记已达上限 {limit:figure} 个，请先删除一个。",
    advice: { en: "`repertoire unmark` does so.", zh: "可以用 `repertoire unmark` 删除。" },
  },
  calledByName: {
    en: "That mark cannot work: the request calls {skill} by name.",
    zh: "这个标记不会生效：请求点名要用 {skill}。",
  },
  ruledOut: {
    en: "That mark cannot work: the request rules {skill} out, or only talks about it.",
    zh: "这个标记不会生效：请求排除了 {skill}，或者只是谈到它。",
  },
  resident: {
    en: "That mark cannot work: {skill} is resident, and so in every prompt.",
    zh: "这个标记不会生效：{skill} 是常驻技能，每次都会加载。",
  },
  dependency: {
    en: "That mark cannot work: {skill} comes along with a skill that needs it.",
    zh: "这个标记不会生效：{skill} 会随依赖它的技能一起加载。",
  },
  markChanged: {
    en: "Nothing was done: {actor} marked this request at {time}, after you looked.",
    zh: "本次操作没有执行：你查看之后，{actor} 已于 {time} 标记了这个请求。",
  },
  markRemoved: {
    en: "Nothing was done: the mark on this request was removed after you looked.",
    zh: "本次操作没有执行：你查看之后，这个请求的标记已被删除。",
  },
  noSuchMark: {
    en: "There is no mark {mark:quoted}.",
    zh: "没有{mark:quoted}这个标记。",
    advice: { en: "`repertoire marks` lists them.", zh: "`repertoire marks` 可以列出全部标记。" },
  },
  noExamples: { en: "There are no examples in it.", zh: "其中没有示例。" },
  faultAt: { en: "{where}: {fault}", zh: "{where}：{fault}" },
  item: { en: "Item {number}", zh: "第 {number} 项" },
  noSkillField: { en: 'It needs a "skill" with a name.', zh: '需要有 "skill" 字段，写明技能名称。' },
  inBothLists: { en: 'A text is in both "requests" and "near".', zh: '同一段文字同时出现在 "requests" 和 "near" 中。' },
  notTexts: { en: '"{field}" must be a list of texts.', zh: '"{field}" 必须是文本列表。' },
  tooManyExamples: {
    en: '"{field}" may have {limit} texts for a skill, of {characters:figure} characters each.',
    zh: '每个技能的 "{field}" 最多 {limit} 条，每条不超过 {characters:figure} 个字符。',
  },
  teaching: { en: "Teaching skills", zh: "正在为技能编写示例" },
  unusableAnswer: {
    en: "The answer had no usable examples, in both languages, for {skills}.",
    zh: "回答里没有 {skills} 可用的中英文示例。",
  },
});
