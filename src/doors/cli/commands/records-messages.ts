import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("recordsReport", {
  moreProblems: { en: "--json lists {count|more file}.", zh: "另有 {count} 个文件，可用 --json 查看。" },
  skippedLines: { en: "Skipped {count|damaged or oversized line}.", zh: "跳过了 {count:figure} 行损坏或过长的内容。" },
  noTranscripts: {
    en: "No transcripts found. Name a file or a folder: repertoire import PATH",
    zh: "没有找到对话记录。请指定文件或文件夹：repertoire import 路径",
  },
  nothingNew: { en: "Nothing new in {unchanged|transcript}.", zh: "{unchanged:figure} 份对话记录中没有新内容。" },
  read: {
    en: "Read {files|transcript}: {tasks|new task}, {updated:figure} updated, {known:figure} already known.",
    zh: "读取了 {files:figure} 份对话记录：新任务 {tasks:figure} 个，更新 {updated:figure} 个，已有 {known:figure} 个。",
  },
  found: {
    en: "Found {skillUses|skill use}, {errors|error}, {interruptions|interruption}, {corrections|correction}.",
    zh: "其中使用技能 {skillUses:figure} 次，出错 {errors:figure} 次，中断 {interruptions:figure} 次，纠正 {corrections:figure} 次。",
  },
  proposed: {
    en: "A repeated correction became an unverified proposal for {skill}: repertoire proposals {id}",
    zh: "一条多次出现的纠正已成为 {skill} 的提案，尚未验证：repertoire proposals {id}",
  },
  seeDoctor: {
    en: "`repertoire doctor` shows which skills go unused or were passed over.",
    zh: "`repertoire doctor` 会列出哪些技能没被用到或被错过了。",
  },
  keptInSkills: {
    en: "What was learned from this text stays in {skills}, and in the history of versions.",
    zh: "从这些文本中学到的内容仍保留在 {skills} 及其历史版本中。",
  },
  tasks: { en: "{count|task}", zh: "{count:figure} 个任务" },
  requests: { en: "{count|request}", zh: "{count:figure} 个请求" },
  runs: { en: "{count|run}", zh: "{count:figure} 次运行" },
  proposals: { en: "{count|proposal}", zh: "{count:figure} 个提案" },
  marks: { en: "{count|mark}", zh: "{count:figure} 个标记" },
  examples: { en: "the examples of {count|skill}", zh: "{count:figure} 个技能的示例" },
  nothingToForget: { en: "No stored text matches.", zh: "保存的文字中没有符合条件的。" },
  removed: {
    en: "Removed the text of {what}. The hosts' own transcripts are not touched.",
    zh: "已清除 {what}的文字。编程智能体自己的对话记录不受影响。",
  },
  wouldRemove: {
    en: "Would remove the text of {what}. The hosts' own transcripts are not touched.",
    zh: "将会清除 {what}的文字。编程智能体自己的对话记录不受影响。",
  },
  unknownSkills: { en: "The library has no skill named {skills}.", zh: "技能库中没有名为 {skills} 的技能。" },
  recorded: {
    en: "Recorded {recorded|task}: {successes} succeeded, {failures} failed, {unknown} unknown.",
    zh: "已记录 {recorded:figure} 个任务：成功 {successes} 个，失败 {failures} 个，结果未知 {unknown} 个。",
  },
  attributed: {
    en: "{inferred} named no skill and got one by routing.",
    zh: "有 {inferred} 个未指明技能，已通过路由归到技能下。",
  },
  unmatched: {
    en: "{uncovered} named no skill and fit none; --skill names one.",
    zh: "有 {uncovered} 个未指明技能，也没有合适的技能；可用 --skill 指定。",
  },
  noFailures: { en: "No failures are recorded.", zh: "没有失败记录。" },
  noSkill: { en: "(none)", zh: "（无）" },
  allFailures: {
    en: "In all: {failures|failure} in {total|group}. `repertoire failures --group ID` lists a group's tasks.",
    zh: "共 {failures:figure} 次失败，分为 {total:figure} 组。用 `repertoire failures --group ID` 可列出一组中的任务。",
  },
  oneGroup: { en: "{count|failure}: {summary}", zh: "{count:figure} 次失败：{summary}" },
  more: { en: "--offset {offset} shows more.", zh: "加上 --offset {offset} 可查看更多。" },
  noTasks: { en: "no recorded tasks", zh: "没有任务记录" },
  allUnknown: { en: "{count|task}, with no known outcome", zh: "{count} 个任务，结果都未知" },
  succeeded: { en: "{successes} of {judged} succeeded", zh: "{judged} 次中成功 {successes} 次" },
  withRate: { en: "{outcomes} ({rate:percent})", zh: "{outcomes}（{rate:percent}）" },
  andEnvironmental: { en: "{outcomes}, {count} failed by the environment", zh: "{outcomes}，{count} 次因环境问题失败" },
  andUnknown: { en: "{outcomes}, {count} unknown", zh: "{outcomes}，{count} 次结果未知" },
  inLibrary: { en: "{skill}: {outcomes}.", zh: "{skill}：{outcomes}。" },
  settled: { en: "{skill} (settled): {outcomes}.", zh: "{skill}（已稳定）：{outcomes}。" },
  notInLibrary: { en: "{skill} (not in the library): {outcomes}.", zh: "{skill}（不在技能库中）：{outcomes}。" },
  sinceChange: { en: "Since the last change: {outcomes}.", zh: "最近一次改动以来：{outcomes}。" },
  unknownVersion: { en: "unknown", zh: "未知" },
  currentVersion: { en: "{version} (now)", zh: "{version}（当前）" },
});
