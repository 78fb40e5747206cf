import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("spec", {
  longName: { en: 'The name "{name}" is over {limit} characters long.', zh: "名称“{name}”超过了 {limit} 个字符。" },
  unfitName: {
    en: 'The name "{name}" must be lower-case letters and digits, joined by single hyphens.',
    zh: "名称“{name}”只能由小写字母和数字组成，用单个连字符连接。",
  },
  noFrontmatter: {
    en: "The file must start with frontmatter between two --- lines.",
    zh: "文件必须以 frontmatter 开头，前后各有一行 ---。",
  },
  invalidYaml: {
    en: "The frontmatter is not valid YAML, so other hosts may skip it: {problem}.",
    zh: "frontmatter 不是有效的 YAML，其他编程智能体可能会跳过它：{problem}。",
  },
  missingField: { en: '"{field}" must be given, as text.', zh: "必须提供“{field}”，且值为文本。" },
  longField: {
    en: '"{field}" has {length} characters; the spec allows {limit}.',
    zh: "“{field}”有 {length} 个字符，规范最多允许 {limit} 个。",
  },
  folderDiffers: {
    en: 'The name "{name}" differs from the folder\'s, "{folder}".',
    zh: "名称“{name}”与文件夹名“{folder}”不一致。",
  },
  metadataNotText: {
    en: 'The spec allows only text values under "metadata". Write a list as "a, b".',
    zh: '规范只允许“metadata”下的值为文本。列表请写成 "a, b"。',
  },
  furtherFields: {
    en: "The spec has no such top-level fields, so an upload may be refused: {keys}.",
    zh: "规范里没有这些顶层字段，上传时可能被拒绝：{keys}。",
  },
  noSteps: { en: "A skill needs at least one step.", zh: "技能至少要有一个步骤。" },
});
