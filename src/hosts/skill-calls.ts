import { type Fields, fieldsOf, stringsOf } from "./fields.js";
import { hosts } from "./registry.js";

export interface SkillCall {
  readonly skill: string;
  /**
   * `activated`: by the host's own skill tool. `served`: by our MCP server, which has logged the load itself.
   * `read`: its SKILL.md was, which is how a host with no skill tool activates one. `edited`: any of its files was.
   * `applied`: one of its scripts or references was used, which only a hook can tell.
   */
  readonly how: "activated" | "served" | "read" | "edited" | "applied";
}

/** No skill: our module inside a host answers a call of the skill tool with this name, which needs no permission. */
export const SEARCH_SKILL = "repertoire:search";

const OUR_TOOL = /(?:^|repertoire_+|^MCP:)(?:load_skill|start_run)$/;
const READER = /^(?:read|read_file|view)$/i;
const EDITOR = /^(?:edit|multiedit|write|write_file|replace|strreplace|apply_patch)$/i;
const READING_COMMAND = /(?:^|[\s;&|'"(])(?:cat|sed -n|head|nl|bat|less|more|type|Get-Content)\s/i;
const WRITING_COMMAND = /(?:\bsed -i|\btee |\bSet-Content |>)[^;&|\n]{0,500}SKILL\.md|^\*\*\* (?:Add|Update) File: /m;
const SKILL_FILE = /[\\/]([^\\/\s"'*?$]{1,100})[\\/]+SKILL\.md(?![\w.])/g;
const IN_SKILL_FOLDER = /\bskills[\\/]([^\\/\s"'*?$]{1,100})[\\/]/g;
const PATCHED_FILE = /^\*\*\* (?:Add|Update) File: .*/gm;

/** The file or folder that a call of a host's own file tools names. */
export function pathsInCall(input: unknown): string[] {
  const { file_path, absolute_path, notebook_path, path } = fieldsOf(input);
  return stringsOf(file_path ?? absolute_path ?? notebook_path ?? path);
}

/** The skills that one tool call of any host touches. */
export function skillsInCall(tool: string, input: unknown): SkillCall[] {
  const fields: Fields = typeof input === "string" ? { command: input } : fieldsOf(input);
  const named = (name: unknown, how: SkillCall["how"]): SkillCall[] =>
    typeof name === "string" && name.trim() ? [{ skill: name.trim().replace(/^\//, ""), how }] : [];
  const skillTool = hosts.find((host) => host.skillTool?.name === tool)?.skillTool;
  const activated = skillTool?.inputs.map((name) => fields[name]).find(Boolean);
  if (skillTool) return activated === SEARCH_SKILL ? [] : named(activated, "activated");
  if (OUR_TOOL.test(tool)) return named(fields.skill, "served");

  const text = [...pathsInCall(input), ...stringsOf(fields.command ?? fields.cmd)].join(" ");
  if (!/skill/i.test(text)) return [];
  const found = (where: string, pattern: RegExp, how: SkillCall["how"]): SkillCall[] =>
    [...where.matchAll(pattern)].map(([, skill]) => ({ skill: skill!, how }));
  if (EDITOR.test(tool) || WRITING_COMMAND.test(text)) {
    // A patch may merely mention a skill in what it writes.
    const files = text.match(PATCHED_FILE)?.join("\n") ?? text;
    const edited = found(files, SKILL_FILE, "edited");
    return edited.length > 0 ? edited : found(files, IN_SKILL_FOLDER, "edited");
  }
  return READER.test(tool) || READING_COMMAND.test(text) ? found(text, SKILL_FILE, "read") : [];
}
