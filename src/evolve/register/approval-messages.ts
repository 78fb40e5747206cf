import { catalogue } from "../../base/messages/catalogue.js";

export const messages = catalogue("approval", {
  instructions: { en: "it changes {skill}", zh: "它会改动 {skill}" },
  merge: { en: "it archives another skill", zh: "它会归档另一个技能" },
  installed: {
    en: "it is installed by {installer}, whose next update will replace it",
    zh: "技能由 {installer} 安装，下次更新会覆盖它",
  },
  pinned: { en: "the skill is pinned", zh: "技能已固定" },
  afterProbation: { en: "its probation ended undecided", zh: "它的试用没有得出结论" },
  setting: { en: "the approval setting asks for review", zh: "approval 设置要求审核" },
  humanWritten: { en: "a person wrote or edited the skill", zh: "技能由人编写或编辑过" },
  scripts: { en: "it adds or changes a script ({scripts})", zh: "它新增或修改了脚本（{scripts}）" },
  tools: { en: "it asks for further tools ({tools})", zh: "它要求使用更多工具（{tools}）" },
  anyTool: { en: "it lifts the skill's limit on tools", zh: "它取消了技能对工具的限制" },
  fields: { en: "it sets {fields}", zh: "它设置了 {fields}" },
  runsOnLoad: { en: "it may add a command that runs when the skill loads", zh: "它可能加入了在技能加载时运行的命令" },
  resident: { en: "it makes the skill resident", zh: "它让技能成为常驻" },
  unasked: { en: "it lets a manual-only skill load unasked", zh: "它让仅限手动的技能可以自动加载" },
});
