import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("library", {
  plugin: { en: "the plugin {name}", zh: "插件 {name}" },
  skillsCli: { en: "the skills CLI ({path})", zh: "skills 命令行工具（{path}）" },
  noSkillFile: { en: "There is no SKILL.md.", zh: "没有 SKILL.md。" },
  thisSkill: { en: "It", zh: "它" },
  tooManyFiles: {
    en: "{subject} has over {limit} files (the {setting} setting).",
    zh: "{subject} 的文件超过了 {limit} 个（设置项 {setting}）。",
  },
  tooLarge: {
    en: "{subject} is over {limit} bytes (the {setting} setting).",
    zh: "{subject} 超过了 {limit} 字节（设置项 {setting}）。",
  },
  sameFileName: { en: "Two of its files have the same name.", zh: "它有两个文件同名。" },
  unfitFileName: { en: "{name} cannot name a file of a skill.", zh: "{name} 不能用作技能中的文件名。" },
  outsideFolder: { en: '"{path}" lies outside the skill\'s folder.', zh: "“{path}”不在技能的文件夹内。" },
  edited: { en: "{path} was edited, so it was left as it is.", zh: "{path} 已被编辑过，因此保持原样。" },
  inTheWay: { en: "Cannot write {target}: {path} is in the way.", zh: "无法写入 {target}：{path} 挡在了路径上。" },
  otherDisk: {
    en: "Cannot replace {path} safely: it is not on the disk of {staging}.",
    zh: "无法安全地替换 {path}：它和 {staging} 不在同一个磁盘上。",
  },
  notCopied: {
    en: "The team's skill {skill} could not be copied here: {problem}",
    zh: "无法把团队的技能 {skill} 复制到本机：{problem}",
  },
  copying: { en: "Copying the team's skills", zh: "正在复制团队的技能" },
  overtaken: {
    en: "{skill} has changed in the meantime, so it was left as it is.",
    zh: "{skill} 在此期间已有改动，因此保持原样。",
  },
});
