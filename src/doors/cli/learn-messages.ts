import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("cliLearn", {
  oneSkill: { en: "Give one skill, as one JSON object.", zh: "请给出一个技能，写成一个 JSON 对象。" },
  cost: { en: "That cost {cost}.", zh: "共花费 {cost}。" },
  next: {
    en: "`repertoire proposals ID` shows one, and `approve`, `verify` or `reject` settles it.",
    zh: "用 `repertoire proposals ID` 查看提案，再用 `approve`、`verify` 或 `reject` 处理。",
  },
  found: {
    en: "Looked at {tasks|task}: {proposals|proposal}.",
    zh: "查看了 {tasks} 个任务，得到 {proposals} 个提案。",
  },
  noWork: {
    en: "There is no work to learn from yet. In a repository, only that project's conversations are read.",
    zh: "还没有可供学习的工作记录。在代码仓库里运行时，只读取该项目的对话。",
  },
  useModel: {
    en: "{found} A model finds more and writes better: name one with `--with`, or ask your agent to run `repertoire learn --questions`.",
    zh: "{found}模型能发现更多、写得更好：用 `--with` 指定一个，或让你的智能体运行 `repertoire learn --questions`。",
  },
  place: { en: "In {path}", zh: "位于 {path}" },
  choose: {
    en: "[k]eep, [e]dit, [v]erify, [d]rop, [q]uit, or Enter for later: ",
    zh: "[k] 保留，[e] 编辑，[v] 验证，[d] 丢弃，[q] 退出，回车则以后再说：",
  },
  kept: {
    en: "Kept. `repertoire rollback {skill}` undoes it.",
    zh: "已保留。可以用 `repertoire rollback {skill}` 撤销。",
  },
  dropped: { en: "Dropped. It will not be proposed again.", zh: "已丢弃，不会再提出。" },
  verified: { en: "{reason} It has cost {cost}.", zh: "{reason}至今花费 {cost}。" },
  editorFailed: {
    en: "{editor} did not edit {file}. Set EDITOR to your editor.",
    zh: "{editor} 没能编辑 {file}。请把 EDITOR 设为你的编辑器。",
  },
});
