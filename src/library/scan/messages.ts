import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("scan", {
  reading: { en: "Reading skills", zh: "正在读取技能" },
  noFolder: { en: "There is no skills folder at {path}.", zh: "{path} 处没有技能文件夹。" },
  notFolder: {
    en: "{path} is a file. Name the folder that holds it.",
    zh: "{path} 是一个文件。请指定它所在的文件夹。",
  },
  notRegular: { en: "It is not a regular file.", zh: "它不是普通文件。" },
  tooLarge: {
    en: "It is over {limit} bytes (the {setting} setting).",
    zh: "它超过了 {limit} 字节（{setting} 设置）。",
  },
  policyUnreadable: {
    en: "{file} cannot be read, so the skill loads only when named: {cause}",
    zh: "无法读取 {file}，所以这个技能只在被点名时加载：{cause}",
  },
  linkToNothing: {
    en: "It is a link to {target}, which does not exist.",
    zh: "它是指向 {target} 的链接，但目标不存在。",
  },
  linkUnreachable: {
    en: "It is a link to {target}, which cannot be reached ({cause}).",
    zh: "它是指向 {target} 的链接，但目标无法访问（{cause}）。",
  },
  linkNotMarkdown: {
    en: "It is a link to {target}, which is not a Markdown file.",
    zh: "它是指向 {target} 的链接，但目标不是 Markdown 文件。",
  },
  leavesProject: {
    en: "It leads out of the project, and is not followed until you run `repertoire trust` there.",
    zh: "它指向项目之外。在项目里运行 `repertoire trust` 之前，不会读取它。",
  },
  misnamed: { en: "Rename it to SKILL.md to load it.", zh: "把它改名为 SKILL.md 才能加载。" },
  tooManySkills: {
    en: "The search stopped here, after {limit} skills (the maxSkills setting).",
    zh: "已找到 {limit} 个技能（maxSkills 设置），搜索到此为止。",
  },
  tooManyFolders: {
    en: "The search stopped here, after {limit} folders (the maxFolders setting).",
    zh: "已查看 {limit} 个文件夹（maxFolders 设置），搜索到此为止。",
  },
  tooDeep: {
    en: "It is not searched, as it lies over {limit} folders deep (the maxDepth setting).",
    zh: "它的深度超过了 {limit} 层文件夹（maxDepth 设置），所以没有搜索。",
  },
  folderUnreadable: { en: "The folder cannot be read: {cause}", zh: "无法读取这个文件夹：{cause}" },
  shadowed: {
    en: 'It is not loaded, as {holder} has the same name, "{skill}".',
    zh: "它没有被加载，因为 {holder} 也叫“{skill}”。",
  },
  shadowedUntilTrusted: {
    en: 'It is not loaded, as {holder} has the same name, "{skill}". After `repertoire trust`, the project\'s is loaded.',
    zh: "它没有被加载，因为 {holder} 也叫“{skill}”。运行 `repertoire trust` 后，会加载项目里的这个。",
  },
  notLoaded: { en: "{path} could not be loaded. {cause}", zh: "无法加载 {path}。{cause}" },
  unknownButPart: {
    en: 'No skill is named "{skill}". These names hold it: {skills}.',
    zh: "没有名为“{skill}”的技能。名称中含有它的有：{skills}。",
  },
  unknownWithNearest: {
    en: 'No skill is named "{skill}". The nearest is "{nearest}".',
    zh: "没有名为“{skill}”的技能。最接近的是“{nearest}”。",
  },
  unknown: {
    en: 'No skill is named "{skill}".',
    zh: "没有名为“{skill}”的技能。",
    advice: {
      en: "`repertoire list` shows the skills, and `repertoire archive` those that were taken out.",
      zh: "`repertoire list` 会列出所有技能，`repertoire archive` 会列出已归档的。",
    },
  },
});
