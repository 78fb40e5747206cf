import { catalogue } from "../../../base/messages/catalogue.js";

export const messages = catalogue("cliTeam", {
  sendsTeamSkills: {
    en: "Only turns that use a team skill are sent to it: your words with secrets masked, the outcome and the tools' names, without tool input or output.",
    zh: "只有用到团队技能的对话轮次会发给它：你说的话（密钥已遮盖）、结果和工具名称，不含工具的输入输出。",
  },
  sendsAll: {
    en: "Every turn is sent to it, with tool input and output, and secrets masked.",
    zh: "每个对话轮次都会发给它，包括工具的输入输出（密钥已遮盖）。",
  },
  sendsNone: { en: "No turn is sent to it.", zh: "不会向它发送任何对话轮次。" },
  sendsSetting: { en: "The `teamRecords` setting changes that.", zh: "可以用 `teamRecords` 设置更改。" },
  left: { en: "Left {server}.", zh: "已退出 {server}。" },
  notJoined: { en: "No server was joined.", zh: "还没有加入任何服务器。" },
  synced: {
    en: "The team's skills ({skills}) are up to date. Records delivered: {delivered}.",
    zh: "团队的技能（{skills} 个）已是最新。已送达 {delivered} 条记录。",
  },
  workerReady: {
    en: "Waiting for trials, {concurrency} at a time. Ctrl-C stops it.",
    zh: "正在等待试验，每次运行 {concurrency} 个。按 Ctrl-C 停止。",
  },
  workerStopped: { en: "Stopped. Trials run: {trials}.", zh: "已停止。共运行 {trials} 次试验。" },
  backedUp: { en: "Wrote {contents} to {path}.", zh: "已把 {contents}写入 {path}。" },
  leftOut: { en: "Left out: {reason}", zh: "未包含：{reason}" },
  restored: { en: "Restored {contents}.", zh: "已恢复 {contents}。" },
  contents: { en: "{skills|skill} and {rows|row}", zh: "{skills} 个技能和 {rows} 行记录" },
  noTeam: {
    en: "No team. `repertoire team join URL` joins a server.",
    zh: "还没有团队。用 `repertoire team join URL` 加入一台服务器。",
  },
  workerBusy: {
    en: "{host}: {running} of {concurrency} busy",
    zh: "{host}：{concurrency} 个位置中有 {running} 个在忙",
  },
  sharedLibrary: {
    en: "The shared library has {skills|skill} and {workers|worker}.",
    zh: "共享技能库有 {skills} 个技能、{workers} 个工作进程。",
  },
  joined: { en: "Joined to {server} as {name} ({role}).", zh: "已以 {name}（{role}）的身份加入 {server}。" },
  localCopy: { en: "The local copy has {count|skill}.", zh: "本地副本有 {count} 个技能。" },
  recordsWait: { en: "Records wait to be delivered.", zh: "还有记录等待送达。" },
  behind: {
    en: "{skill}: the team has moved on from this version; `team pull` fetches it.",
    zh: "{skill}：团队已有更新的版本，可以用 `team pull` 获取。",
  },
  transferCount: { en: "{count} {result}", zh: "{count} 个{result}" },
  transferred: { en: "{summary}.", zh: "{summary}。" },
  noSkills: { en: "The team has no skills yet.", zh: "团队还没有技能。" },
  tokenActive: { en: "active", zh: "有效" },
  tokenMade: {
    en: "The {role} token of {name}. Only its hash is stored, so keep it now:",
    zh: "这是 {name} 的{role}令牌。服务器只保存它的哈希值，请现在就保存好：",
  },
  noTokens: {
    en: "No tokens. Make one with `repertoire token create NAME`.",
    zh: "还没有令牌。用 `repertoire token create NAME` 新建一个。",
  },
  untilStopped: { en: "when the server at {server} stops", zh: "{server} 上的服务器停止时" },
  serving: {
    en: "\nDashboard: {url}/#token={token}\nCtrl-C stops the server.\n",
    zh: "\n控制台：{url}/#token={token}\n按 Ctrl-C 停止服务器。\n",
  },
});
