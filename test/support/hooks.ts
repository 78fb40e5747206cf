import { join } from "node:path";
import { readHookLog } from "../../src/hosts/hook-log.js";
import { cli, scratch, skill, workspaceOn } from "./scratch.js";

export const hookSkills = {
  ...skill("pdf-merge", "Merges several PDF files into one.", { triggers: ["merge pdf"], body: "PDF-BODY" }),
  ...skill("sales-forecast", "用时间序列模型预测销量。", { triggers: ["预测销量"], body: "FORECAST-BODY" }),
  ...skill("git-bisect", "Finds the commit that broke a test.", { body: "BISECT-BODY" }),
};

const promptEvents = { gemini: "BeforeAgent", cursor: "beforeSubmitPrompt" };

/** Routing is then sure only of a skill that the user names, and offers no standing skills. */
export const neverSure = { sureConfidence: 1, standingOffers: 0 };

/** A session of a user whose skills the hosts find by themselves. `files` start at the user's home, above `project`. */
export function userSession(host, files, settings = {}) {
  const user = scratch({ "project/.git/HEAD": "", ...files });
  const home = scratch({ "settings.json": JSON.stringify(settings) });
  const cwd = join(user, "project");
  return { ...hostSession(host, { skills: null, home, cwd, env: { HOME: user, USERPROFILE: user } }), user, cwd };
}

export const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

/** One session of a host, played by calling the built hook. The warm process is off unless `env` says otherwise. */
export function hostSession(
  host,
  { files = hookSkills, env = {}, skills = scratch(files), home = scratch(), cwd } = {},
) {
  const ids = host === "cursor" ? { conversation_id: "s1", cursor_version: "3.0" } : { session_id: "s1" };
  const options = [...(skills ? ["--skills", skills] : []), "--home", home];
  const run = (args, input = "") =>
    cli([...args, ...options], { input, cwd, env: { REPERTOIRE_WARM_PROCESS: "false", ...env } });

  async function send(hook_event_name, fields = {}) {
    const { code, stdout, stderr } = await run(["hook", host], JSON.stringify({ ...ids, hook_event_name, ...fields }));
    if (code !== 0 || stderr) throw new Error(`The hook ended with ${code}: ${stderr}`);
    return JSON.parse(stdout);
  }
  const contextOf = async (...event) => {
    const reply = await send(...event);
    return reply.hookSpecificOutput?.additionalContext ?? reply.additional_context ?? "";
  };
  return {
    skills,
    home,
    failures: () => readHookLog(home).flatMap(({ notice, message }) => (notice ? [] : message)),
    run,
    send,
    contextOf,
    prompt: (prompt, fields = {}) => contextOf(promptEvents[host] ?? "UserPromptSubmit", { prompt, ...fields }),
    store: () => workspaceOn(skills ?? scratch(), { home }).store(),
  };
}
