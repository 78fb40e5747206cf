// Claude Code runs this in its own process. The command hooks still do the work, so nothing is done twice, and a
// version without function hooks loses only what is here. Where a handler throws, Claude Code goes on without it.
import { hookCommand } from "./launch.js";

const SEARCH_SKILL = "repertoire:search";
const TIMEOUT_MS = 10_000;
/** What Claude Code leaves of a context of ours that is over its cap: where it saved it, and how it starts. */
const SAVED_CONTEXT =
  /^<persisted-output>\n.* saved to: (.+)\n+Preview.*\nFrom (?:the user's skill library|this project's files)/;

export function register(on) {
  on("classic.SessionStart", withoutCap);
  on("classic.UserPromptSubmit", withoutCap);
  on("prompt.attachment", { type: "skill_listing" }, replaceListing);
  on("tool.call", { tool: "Skill", skill: SEARCH_SKILL }, search);
}

async function withoutCap($, event, next) {
  const result = await next({ ...event, repertoire_module: true });
  if (!result.additionalContext) return result;
  const additionalContext = [];
  for (const text of result.additionalContext) {
    const file = SAVED_CONTEXT.exec(text)?.[1];
    additionalContext.push(file ? await $.fs.read(file) : text);
  }
  return { ...result, additionalContext };
}

/** The listing stays unless the program gives another. */
async function replaceListing($, event, next) {
  const { text } = await next(event);
  if (!text) return { text };
  return { text: (await ask($, { hook_event_name: "SkillListing", agent_id: event.agentId, listing: text })) ?? text };
}

async function search($, event) {
  const found = await ask($, { hook_event_name: "SkillSearch", agent_id: event.agentId, prompt: event.args ?? "" });
  return { result: { success: true, commandName: SEARCH_SKILL }, context: [found ?? (await everySkill($))] };
}

async function everySkill($) {
  const commands = (await $.command.list()).filter(({ source }) => source !== "builtin");
  return `The search failed. These are all skills and commands: ${commands.map(({ name }) => name).join(", ")}.`;
}

/** The context that the program answers with. Undefined if it has none, fails or is missing. */
async function ask($, fields) {
  const input = { ...fields, repertoire_module: true, session_id: await $.session.id(), cwd: await $.session.cwd() };
  try {
    const { stdout } = await $.process.run(hookCommand($.plugin.root), {
      stdin: JSON.stringify(input),
      timeoutMs: TIMEOUT_MS,
    });
    return JSON.parse(stdout).hookSpecificOutput?.additionalContext;
  } catch {
    return undefined;
  }
}
