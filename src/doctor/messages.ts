import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("doctor", {
  noEmbedder: {
    en: "Routing goes by keywords alone. `repertoire model pull` lets it follow other wordings and languages.",
    zh: "目前只按关键词路由。运行 `repertoire model pull` 后，换一种说法或语言也能找到技能。",
  },
  untaught: {
    en: "{count|skill} lack example requests. `repertoire teach` has them written, and edits no file.",
    zh: "有 {count} 个技能缺少示例请求。`repertoire teach` 会请模型来写，不改动任何文件。",
  },
  checkFailed: { en: 'The check "{title}" could not run: {problem}', zh: "“{title}”这项检查无法运行：{problem}" },
  checking: { en: "Checking skills", zh: "正在检查技能" },
  unreadableTitle: { en: "Skills that could not be loaded", zh: "无法加载的技能" },
  loadingTitle: { en: "Faults found while loading", zh: "加载时发现的问题" },
  residentsTitle: { en: "Residents over their budget", zh: "常驻技能超出预算" },
  residents: {
    en: "{skills} cost about {tokens} tokens; residentBudget is {limit}, so some are only pointed to.",
    zh: "{skills} 约占 {tokens} token，而 residentBudget 是 {limit}，因此其中一些只给出位置。",
  },
  lostChangeTitle: { en: "Changes that an update undid", zh: "被更新撤销的改动" },
  lostChange: {
    en: "Its installer's update undid proposal {proposal} ({summary}). `repertoire evolve` offers it again.",
    zh: "安装工具的更新撤销了提案 {proposal}（{summary}）。`repertoire evolve` 会重新提出它。",
  },
  hookLogTitle: { en: "Problems in hooks, in the last week", zh: "最近一周钩子出现的问题" },
  warmProblem: { en: "The warm process: {problem}", zh: "常驻进程：{problem}" },
  hookProblem: { en: "The {host} hook: {problem}", zh: "{host} 的钩子：{problem}" },
  loggedOnce: {
    en: "{cause} (once, at {time}; delete the log once it is fixed)",
    zh: "{cause}（出现一次，时间 {time}；修好后请删除日志）",
  },
  loggedOften: {
    en: "{cause} ({count} times, last at {time}; delete the log once it is fixed)",
    zh: "{cause}（出现 {count} 次，最近一次 {time}；修好后请删除日志）",
  },
  missedTitle: { en: "Skills that their own requests do not find", zh: "本该找到却没找到的技能" },
  addSynonyms: {
    en: "`repertoire synonyms {skill} --accept` adds the synonyms {synonyms}.",
    zh: "`repertoire synonyms {skill} --accept` 会添加同义说法 {synonyms}。",
  },
  describeBetter: { en: "Say in its description that it serves these.", zh: "请在它的描述里写明它适用于这些请求。" },
  missed: { en: "It was needed for {requests}. {remedy}", zh: "这些请求需要它：{requests}。{remedy}" },
  nearMissTitle: {
    en: "Requests that loaded nothing, although a skill came near",
    zh: "有技能很接近、却什么也没加载的请求",
  },
  nearMiss: {
    en: "It nearly loaded for {requests}. If it should have, run `repertoire mark REQUEST {skill}`.",
    zh: "它差一点为这些请求加载：{requests}。如果本该加载，请运行 `repertoire mark 请求 {skill}`。",
  },
  confusedTitle: { en: "Skills that routing confuses", zh: "路由容易混淆的技能" },
  confused: {
    en: "{other} ranks first for {count} of its example requests. Say in their descriptions how they differ, or keep only one.",
    zh: "它有 {count} 条示例请求，排第一的却是 {other}。请在描述里写明两者的区别，或者只保留一个。",
  },
  missingFileTitle: { en: "Missing scripts and references", zh: "缺少的脚本和参考文件" },
  missingFile: {
    en: "It names {path}, which is not in its folder.",
    zh: "它提到了 {path}，但它的文件夹里没有这个文件。",
  },
  missingDependencyTitle: { en: "Missing dependencies", zh: "缺少的依赖" },
  manualDependency: {
    en: 'It depends on "{name}", which is manual-only or switched off, and so never comes along.',
    zh: "它依赖的“{name}”是仅手动的或已被关闭，因此不会随它加载。",
  },
  unknownDependency: {
    en: 'It depends on "{name}", which is no skill here. If it is a tool, list it in allowed-tools.',
    zh: "它依赖的“{name}”不是这里的技能。如果是工具，请写进 allowed-tools。",
  },
  duplicateTitle: { en: "Near-duplicates", zh: "几乎重复的技能" },
  duplicate: {
    en: "It is much like {skills}. Merge them, or say how they differ.",
    zh: "它与 {skills} 非常相似。请合并它们，或写明区别。",
  },
  vagueTitle: { en: "Vague descriptions", zh: "含糊的描述" },
  vague: {
    en: "The description is too vague to route. Name what the skill works on, and when to use it.",
    zh: "描述太含糊，无法用于路由。请写明这个技能处理什么、何时使用。",
  },
  specTitle: { en: "Departures from the Agent Skills spec", zh: "不符合 Agent Skills 规范之处" },
  toolsTitle: { en: "Too many tools", zh: "工具太多" },
  crowdedStep: {
    en: "Step {step} names {count} tools; the model sees at most {limit} at once.",
    zh: "第 {step} 步提到了 {count} 个工具，而模型一次最多只能看到 {limit} 个。",
  },
  tooManyTools: {
    en: "It declares {count} tools; the model sees at most {limit} at once. Name each step's tools in the step, or split the skill.",
    zh: "它声明了 {count} 个工具，而模型一次最多只能看到 {limit} 个。请在各步骤中写明所用的工具，或拆分这个技能。",
  },
  longBodyTitle: { en: "Long bodies", zh: "正文过长" },
  longBody: {
    en: "Loading it costs about {tokens} tokens. Move detail to references/, which is read only when needed.",
    zh: "加载它约需 {tokens} token。请把细节移到 references/，那里的内容只在需要时才读取。",
  },
  missingSectionTitle: { en: "Missing sections", zh: "缺少的章节" },
  whenToUse: { en: "When to use", zh: "何时使用" },
  workflow: { en: "Workflow with numbered steps", zh: "带编号步骤的工作流" },
  errorHandling: { en: "Error handling", zh: "错误处理" },
  missingSections: { en: "Add these sections: {sections}.", zh: "请添加这些章节：{sections}。" },
  fewSynonymsTitle: { en: "Too few synonyms", zh: "同义说法太少" },
  fewSynonyms: {
    en: "It has {count} of {wanted} synonyms. Add everyday wordings under metadata.synonyms.",
    zh: "它有 {count} 个同义说法，建议至少 {wanted} 个。请在 metadata.synonyms 下添加日常的说法。",
  },
  failingTitle: { en: "Skills that keep failing", zh: "屡次失败的技能" },
  failing: {
    en: "It failed {failures} of its last {count} tasks. `repertoire failures {skill}` shows why.",
    zh: "它最近的 {count} 个任务中有 {failures} 个失败。`repertoire failures {skill}` 会显示原因。",
  },
  notImportedTitle: { en: "Transcripts to learn from", zh: "可供学习的对话记录" },
  notImported: {
    en: "`repertoire import` reads your agents' transcripts, to tell which skills go unused or were passed over.",
    zh: "`repertoire import` 会读取智能体的对话记录，找出哪些技能没人用，哪些该用却没用。",
  },
  passedOverTitle: { en: "Skills that fit a request and were passed over", zh: "适合请求却没被使用的技能" },
  passedOver: {
    en: "It fits {count|request} that the agent answered without it, such as {examples}. If it should load, run `repertoire mark REQUEST {skill}`.",
    zh: "有 {count} 个请求适合用它，智能体却没有用，例如{examples}。如果本该加载，请运行 `repertoire mark 请求 {skill}`。",
  },
  neverUsedTitle: { en: "Skills that were never used", zh: "从未使用的技能" },
  neverUsed: {
    en: "Not used in the {count|request} recorded from your agents.",
    zh: "在记录到的 {count} 个请求中，它从未被使用。",
  },
  embedderTitle: { en: "The embedding model", zh: "嵌入模型" },
});
