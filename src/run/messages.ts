import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("run", {
  unknown: {
    en: 'There is no run "{run}". `repertoire run list` shows them.',
    zh: "没有运行“{run}”。`repertoire run list` 可列出所有运行。",
  },
  notYours: {
    en: "The run belongs to {actor}. Start one of your own.",
    zh: "这次运行属于 {actor}。请另起一次自己的运行。",
  },
  ended: {
    en: "Run {run} has ended ({status}). Start a new one.",
    zh: "运行 {run} 已结束（{status}）。请开始新的运行。",
  },
  wrongStep: { en: "{why} {position}", zh: "{why}{position}" },
  stepDone: { en: "Step {step} is already done.", zh: "第 {step} 步已经完成。" },
  stepAhead: { en: "Step {step} cannot be recorded yet.", zh: "现在还不能记录第 {step} 步。" },
  notBack: { en: "A run can go back only to a step that is done.", zh: "只能退回到已完成的步骤。" },
  atStep: { en: "The run is at step {step} of {total}: {title}", zh: "当前在第 {step} 步（共 {total} 步）：{title}" },
  allDone: {
    en: "Every step is done: finish the run, or go back.",
    zh: "所有步骤都已完成：请结束运行，或退回某一步。",
  },
  nothingRuledOut: { en: "Say what is ruled out, and why.", zh: "请说明排除了什么，以及原因。" },
  twoVerdicts: { en: "A run cannot both succeed and fail.", zh: "一次运行不能既成功又失败。" },
  longNote: {
    en: "A note may have {limit} characters (the {setting} setting). Put long results in a file, and name the file.",
    zh: "备注最多 {limit} 个字符（{setting} 设置）。较长的结果请写入文件，并在备注中给出文件名。",
  },
  manyNotes: {
    en: "The run has {limit} notes (the {setting} setting). Finish it.",
    zh: "这次运行已有 {limit} 条备注（{setting} 设置）。请结束它。",
  },
  unnamed: { en: "Name a skill or a run.", zh: "请指定一个技能或一次运行。" },
  largeFile: { en: "{path} is over {limit} bytes.", zh: "{path} 超过了 {limit} 字节。" },
  noFile: {
    en: 'The skill {skill} has no file "{path}". Paths start at its folder and cannot leave it. It has: {files}.',
    zh: "技能 {skill} 没有文件“{path}”。路径从技能文件夹算起，且不能超出它。现有文件：{files}。",
  },
  notAScript: { en: "{path} is not a Python, Node or shell script.", zh: "{path} 不是 Python、Node 或 shell 脚本。" },
  noPython: { en: "python3: command not found.", zh: "找不到 python3 命令。" },
  untrustedScript: {
    en: "{name} belongs to a project that you have not trusted, and no sandbox works here to confine its script. Read it, and run `repertoire trust` in that project. Or, on Linux, install bubblewrap.",
    zh: "{name} 属于你尚未信任的项目，而这里没有可用的沙箱来限制它的脚本。请先阅读脚本，再在该项目中运行 `repertoire trust`；在 Linux 上也可以安装 bubblewrap。",
  },
  noSandbox: {
    en: "The sandbox setting requires a sandbox, and none works here. On Linux, install bubblewrap.",
    zh: "sandbox 设置要求使用沙箱，但这里没有可用的沙箱。在 Linux 上请安装 bubblewrap。",
  },
  skillUnreadable: { en: "{skill} could not be read: {problem}", zh: "无法读取 {skill}：{problem}" },
  withoutFiles: {
    en: "{skill} is loaded without its scripts and references: {problem}",
    zh: "{skill} 已加载，但不含它的脚本和参考文件：{problem}",
  },
  notLearnt: {
    en: "The run is stored, but routing does not learn from it. {problem}",
    zh: "这次运行已保存，但路由不会从中学习。{problem}",
  },
  notRecorded: {
    en: "Conversations keep their progress in memory, and record no outcome. {problem}",
    zh: "对话的进度只保存在内存中，结果不会被记录。{problem}",
  },
});
