import { catalogue } from "../base/messages/catalogue.js";

export const messages = catalogue("skill", {
  noContent: {
    en: "The file has neither a description nor any instructions.",
    zh: "文件里既没有描述，也没有任何说明。",
  },
  noFrontmatter: {
    en: "The file has no frontmatter, so its opening text stands in as the description.",
    zh: "文件没有 frontmatter，因此用开头的文字充当描述。",
  },
  noDescription: {
    en: "The file has no description, so its opening text stands in as the description.",
    zh: "文件没有 description，因此用开头的文字充当描述。",
  },
  emptyFile: { en: "The file is empty.", zh: "文件是空的。" },
  binary: {
    en: "The file is binary or UTF-16. Save it as UTF-8.",
    zh: "这是二进制文件或 UTF-16 文件。请另存为 UTF-8。",
  },
  lfsPointer: {
    en: "The file is a Git LFS pointer. Run `git lfs pull`.",
    zh: "这是 Git LFS 指针文件。请运行 `git lfs pull`。",
  },
  richText: {
    en: "The file is rich text (RTF). Save it as plain text.",
    zh: "这是富文本（RTF）文件。请另存为纯文本。",
  },
  webPage: {
    en: "The file is a web page. Download the raw SKILL.md instead.",
    zh: "这是一个网页。请改为下载原始的 SKILL.md。",
  },
  linkAsText: {
    en: "The file holds only a path: a symbolic link was checked out as text.",
    zh: "文件里只有一个路径：符号链接被当作文本检出了。",
  },
  unclearFlag: {
    en: '"{key}" must be true or false; it is taken as {value}.',
    zh: "“{key}”必须是 true 或 false，现按 {value} 处理。",
  },
  longFrontmatter: {
    en: "The frontmatter is over {limit} characters long.",
    zh: "frontmatter 超过了 {limit} 个字符。",
  },
  noOpening: { en: "The frontmatter lacks its opening --- line.", zh: "frontmatter 缺少开头的 --- 行。" },
  preamble: {
    en: "Text stands above the frontmatter; most hosts need --- on the first line.",
    zh: "frontmatter 上方还有文字；多数编程智能体要求第一行就是 ---。",
  },
  noClosing: { en: "The frontmatter lacks its closing --- line.", zh: "frontmatter 缺少结尾的 --- 行。" },
  mergeConflict: { en: "The frontmatter has an unresolved merge conflict.", zh: "frontmatter 里有未解决的合并冲突。" },
  wrongColon: {
    en: '"{key}" must be followed by an ASCII colon and a space.',
    zh: "“{key}”后面必须是英文冒号加一个空格。",
  },
  repeatedKey: { en: '"{key}" is given twice; the last one counts.', zh: "“{key}”出现了两次，以最后一次为准。" },
  strayLines: {
    en: "The frontmatter has lines that belong to no key; they are ignored.",
    zh: "frontmatter 里有些行不属于任何字段，已被忽略。",
  },
  unquoted: {
    en: 'Put "{key}" in quotes: strict YAML rejects ": " in it, and cuts it at " #".',
    zh: "请给“{key}”的值加上引号：严格的 YAML 不允许其中出现“: ”，还会在“ #”处截断。",
  },
  invalidYaml: {
    en: '"{key}" is not valid YAML, or expands too many aliases; it is read as plain text.',
    zh: "“{key}”不是有效的 YAML，或展开的别名过多，现按纯文本读取。",
  },
  longYaml: { en: "It is over {limit} characters long", zh: "它超过了 {limit} 个字符" },
  deepYaml: { en: "It is nested over {limit} levels deep", zh: "它的嵌套超过了 {limit} 层" },
});
