import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("team", {
  unfitUrl: {
    en: "A team server's URL starts with https:// or http://, and holds no password.",
    zh: "团队服务器的 URL 必须以 https:// 或 http:// 开头，且不能包含密码。",
  },
  needsToken: {
    en: "{server} needs a token: set REPERTOIRE_TEAM_TOKEN.",
    zh: "{server} 需要令牌：请设置 REPERTOIRE_TEAM_TOKEN。",
    advice: { en: "Or give --token.", zh: "也可以使用 --token。" },
  },
  unreachable: { en: "{server} cannot be reached: {problem}", zh: "连不上 {server}：{problem}" },
  strangeAnswer: {
    en: "It answered {status}, and not as a Repertoire server does.",
    zh: "它返回了 {status}，不像是 Repertoire 服务器。",
  },
  refused: { en: "{server}: {problem}", zh: "{server}：{problem}" },
  wrongFiles: {
    en: "The team server sent other files than those of the version asked for.",
    zh: "团队服务器发来的文件与所请求的版本不符。",
  },
  recordsWait: { en: "Records wait here for the team server.", zh: "记录暂存在本机，等待发往团队服务器。" },
  staleSkills: { en: "Using the team's skills as they last were.", zh: "正在使用团队技能的上一份副本。" },
  recordStays: { en: "A record stays on this machine only. {problem}", zh: "有一条记录只保留在本机。{problem}" },
  sentTwice: { en: "It was sent twice.", zh: "它被发送了两次。" },
  longName: { en: "Its name is over {limit} characters.", zh: "它的名称超过了 {limit} 个字符。" },
  changedBy: {
    en: "It was changed by {actor} ({reason}).",
    zh: "它已被 {actor} 改动（{reason}）。",
    advice: {
      en: "Pull it into another folder and merge, or push with --force.",
      zh: "请把它拉取到另一个文件夹后合并，或者加上 --force 推送。",
    },
  },
  changedOnServer: {
    en: "It was changed on the server.",
    zh: "它在服务器上已有改动。",
    advice: {
      en: "Pull it into another folder and merge, or push with --force.",
      zh: "请把它拉取到另一个文件夹后合并，或者加上 --force 推送。",
    },
  },
  notOffered: { en: "{skill} is not offered to the team: {problem}", zh: "{skill} 未提供给团队：{problem}" },
  notServed: { en: "The version {version} is not served now.", zh: "版本 {version} 目前不对外提供。" },
  noSkills: { en: "There is no skill in {path}.", zh: "{path} 中没有技能。" },
  isFile: {
    en: "{path} is a file. Name a folder to put the skills in.",
    zh: "{path} 是文件。请指定一个用来存放技能的文件夹。",
  },
  editedHere: {
    en: "It was edited here, so it was left as it is.",
    zh: "它在本地被编辑过，因此保持原样。",
    advice: { en: "Push it, or pull with --force.", zh: "请推送它，或者加上 --force 拉取。" },
  },
  libraryUnreadable: {
    en: "Using the skills as they last were, since the shared library cannot be read: {problem}",
    zh: "共享技能库无法读取，正在使用上一份副本：{problem}",
  },
  noTeam: {
    en: "There is no team here. Run `repertoire team join URL`, or set REPERTOIRE_DATABASE and name no skills folder.",
    zh: "这里还没有团队。请运行 `repertoire team join URL`，或者设置 REPERTOIRE_DATABASE 且不指定技能文件夹。",
  },
  hasDatabase: { en: "This home already uses a team's database.", zh: "这个主目录已经在使用团队的数据库。" },
  unencrypted: {
    en: "Over http:// the token and the records travel unencrypted.",
    zh: "使用 http:// 时，令牌和记录都不加密传输。",
  },
  noToken: {
    en: "No token has that id or name. `repertoire token list` shows them.",
    zh: "没有这个编号或名称的令牌。`repertoire token list` 会列出全部令牌。",
  },
  needsEvaluator: {
    en: "A worker needs an evaluator, such as the `evaluator` setting's.",
    zh: "工作进程需要评估器：可以设置 `evaluator`。",
    advice: { en: "Or pass --evaluator.", zh: "也可以使用 --evaluator。" },
  },
  waiting: { en: "Waiting for the database: {problem}", zh: "正在等待数据库：{problem}" },
  rejoining: { en: "Rejoining the queue: {problem}", zh: "正在重新加入队列：{problem}" },
  pushing: { en: "Pushing skills", zh: "正在推送技能" },
  pushed: { en: "Pushed by {actor}.", zh: "由 {actor} 推送。" },
  pushedFrom: { en: "Pushed by {actor} from {origin}.", zh: "由 {actor} 从 {origin} 推送。" },
  skillChanged: { en: "The skill changed. {reason}", zh: "技能已有改动。{reason}" },
});
