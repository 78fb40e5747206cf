import { type Fields, fieldsOf, stringsOf } from "./fields.js";
import { hosts } from "./registry.js";

export interface SkillCall {
  readonly skill: string;
  /**
   * `activated`: by the host's own skill tool. `served`: by our MCP server, which has logged the load itself.
   * `read` and `edited`: its SKILL.md was. A host with no skill tool activates a skill by reading it.
   */
  readonly how: "activated" | "served" | "read" | "edited";
}

const OUR_TOOL = /(?:^|repertoire_+|^MCP:)(?:load_skill|start_run)$/;
const READER = /^(?:read|read_file|view)$/i;
const EDITOR = /^(?:edit|multiedit|write|write_file|replace|apply_patch)$/i;
const READING_COMMAND = /(?:^|[\s;&|'"(])(?:cat|sed -n|head|nl|bat|less|more|type|Get-Content)\s/i;
const SKILL_FILE = /[\\/]([^\\/\s"'*?$]{1,100})[\\/]+SKILL\.md(?![\w.])/g;

/** The skills that one tool call of any host touches. */
export function skillsInCall(tool: string, input: unknown): SkillCall[] {
  const fields: Fields = typeof input === "string" ? { command: input } : fieldsOf(input);
  const named = (name: unknown, how: SkillCall["how"]): SkillCall[] =>
    typeof name === "string" && name.trim() ? [{ skill: name.trim().replace(/^\//, ""), how }] : [];
  const skillTool = hosts.find((host) => host.skillTool?.name === tool)?.skillTool;
  if (skillTool) return named(skillTool.inputs.map((name) => fields[name]).find(Boolean), "activated");
  if (OUR_TOOL.test(tool)) return named(fields.skill, "served");

  const target = fields.file_path ?? fields.absolute_path ?? fields.path ?? fields.command ?? fields.cmd;
  const text = stringsOf(target).join(" ");
  if (!text.includes("SKILL.md")) return [];
  const how = EDITOR.test(tool) ? "edited" : READER.test(tool) || READING_COMMAND.test(text) ? "read" : undefined;
  return how ? [...text.matchAll(SKILL_FILE)].map(([, skill]) => ({ skill: skill!, how })) : [];
}
