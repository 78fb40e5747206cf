import { expect, it } from "vitest";
import { parseSkill } from "./parse-skill.js";

it.each([
  ["hooks:\n  PreToolUse:\n    - matcher: Bash", "On.", ["hooks"]],
  ["context: fork\nmodel: haiku", "Look.", ["model", "context: fork"]],
  [
    "",
    `Fix $ARGUMENTS on !\`git branch\` in \${CLAUDE_SESSION_ID}.`,
    ["$ARGUMENTS", `\${CLAUDE_SESSION_ID}`, "!`command`"],
  ],
  ["argument-hint: [ticket]", "Fix ticket $0.", ["$0"]],
  ["argument-hint: [ticket]", "It costs $0.06.", []],
  ["model: inherit\nhooks: {}\ncontext: sales\nallowed-tools: Read", "Run `awk '{print $1}'`, not `#REF!` or `x`.", []],
  ["", `Run \${CLAUDE_SKILL_DIR}/scripts/a.sh.`, []],
])("finds what only a host applies in %j and %j", (header, body, features) => {
  expect(parseSkill(`---\ndescription: A.\n${header}\n---\n${body}`, "a").fields.hostFeatures).toEqual(features);
});
