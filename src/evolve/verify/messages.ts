import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("verify", {
  vague: {
    en: "Its description is too vague to route. Say what it does, to what, and when.",
    zh: "描述太笼统，无法据此路由。请写明它做什么、处理什么、何时使用。",
  },
  tooManyBytes: {
    en: "Its SKILL.md is over {limit} bytes (the maxSkillBytes setting).",
    zh: "它的 SKILL.md 超过了 {limit} 字节（maxSkillBytes 设置）。",
  },
  renames: { en: 'It renames the skill to "{name}".', zh: "它把技能改名为“{name}”。" },
  unreadable: { en: "It would not load as a skill: {reason}", zh: "它无法作为技能加载：{reason}" },
  unchanged: {
    en: "It changes nothing: it is a duplicate of the skill as it stands.",
    zh: "它没有任何改动，与现有的技能完全一样。",
  },
  tooLarge: {
    en: "Patches would have added {tokens} tokens to this skill, and the maxLearnedTokens setting allows {limit}. Replace text, or move it to a reference.",
    zh: "补丁累计会给这个技能增加 {tokens} 个 token，而 maxLearnedTokens 设置只允许 {limit} 个。请替换原有内容，或者移到参考文件中。",
  },
  changesTests: { en: "It changes the skill's own tests.", zh: "它改动了技能自己的测试。" },
  pastedAnswer: {
    en: "It has the answer to a test pasted in, for {task:quoted}. A skill must say how, not what.",
    zh: "它直接贴入了测试{task:quoted}的答案。技能应当写方法，而不是答案。",
  },
  duplicate: {
    en: "It is a near-duplicate of {skill}. Offer it as a revision of that skill.",
    zh: "它与 {skill} 几乎重复。请把它作为那个技能的修订提出。",
    advice: {
      en: "`repertoire propose` does so with --as {skill}.",
      zh: "给 `repertoire propose` 加上 --as {skill} 即可。",
    },
  },
  archivedDuplicate: {
    en: "It is a near-duplicate of the archived {skill}.",
    zh: "它与已归档的 {skill} 几乎重复。",
    advice: {
      en: "`repertoire restore {skill}` brings that back.",
      zh: "`repertoire restore {skill}` 可以恢复那个技能。",
    },
  },
  covered: {
    en: "Its tasks already go to {skill}, which is much like it. Offer it as a revision of that skill.",
    zh: "它的任务已经由十分相似的 {skill} 处理。请把它作为那个技能的修订提出。",
    advice: {
      en: "`repertoire propose` does so with --as {skill}.",
      zh: "给 `repertoire propose` 加上 --as {skill} 即可。",
    },
  },
  breaksRouting: {
    en: "It breaks routing for {count|past request}: {request:quoted} would no longer go to {skill}.",
    zh: "它会破坏以往 {count} 个请求的路由：{request:quoted}将不再交给 {skill}。",
  },
  notRecalled: {
    en: "Routing would not recall it for {missed} of the {count} requests that it was made for, such as {request:quoted}. Add their words to its description or synonyms.",
    zh: "它所针对的 {count} 个请求中，有 {missed} 个路由找不到它，例如{request:quoted}。请把这些请求的用词加入描述或同义说法。",
  },

  noEvals: {
    en: "The skill has no evals/evals.json to be graded by, so it is not verified.",
    zh: "技能没有用来评分的 evals/evals.json，因此没有验证。",
  },
  noTasks: {
    en: "There are no tasks to try it on, so it is not verified.",
    zh: "没有可以用来试验的任务，因此没有验证。",
  },
  regression: {
    en: "It is a regression: {task:quoted} failed {repeats} times in a row, where the current version passed each time.",
    zh: "它造成了退步：{task:quoted}连续失败 {repeats} 次，而当前版本每次都通过。",
  },
  worseThanNone: {
    en: "It is a regression: {task:quoted} failed {repeats} times in a row, where it passed without this skill each time.",
    zh: "它造成了退步：{task:quoted}连续失败 {repeats} 次，而不用这个技能时每次都通过。",
  },
  unrepaired: { en: "It does not repair the failure that it was written for.", zh: "它没有修复它所针对的失败。" },
  outOfBudget: {
    en: "The budget ran out; the next run takes up where this one stopped.",
    zh: "预算已用完，下次运行会从中断处继续。",
  },
  incumbents: {
    en: "It ran against {skills} on the tasks that load that already.",
    zh: "对于已经会加载 {skills} 的任务，它是与之对比的。",
  },
  keepsSteps: {
    en: "{skill} keeps its step evidence, as whole tasks settled nothing. {reason}",
    zh: "完整任务没有得出结论，{skill} 保留原有的步骤证据。{reason}",
  },
});
