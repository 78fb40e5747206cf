import { type HookHost, hookProtocols } from "../hook-protocols.js";
import type { JsonPath, JsonText } from "./json-text.js";
import { isOurHook, isOurServer } from "./launch.js";

export const SERVER_NAME = "repertoire";

/** Subscribes to each of the host's events. A handler that is there already keeps what the user changed in it. */
export function addHooks(file: JsonText, host: HookHost, command: string, timeoutSeconds: number): void {
  for (const [event, kind] of Object.entries(hookProtocols[host].events)) {
    const [present] = ourHandlers(file, event);
    if (present) {
      file.set([...present, "command"], command);
      continue;
    }
    // Codex allows 3 seconds at most when a session ends.
    const seconds = kind === "end" ? Math.min(3, timeoutSeconds) : timeoutSeconds;
    const handler = { type: "command", command, timeout: host === "gemini" ? seconds * 1000 : seconds };
    // Gemini CLI announces an automatic compression before every model call, whether or not one follows.
    const matcher = kind === "compacting" ? { matcher: "manual" } : {};
    file.append(["hooks", event], host === "cursor" ? { command, timeout: seconds } : { ...matcher, hooks: [handler] });
  }
}

/** Returns the containers that held them, innermost first. */
export function removeHooks(file: JsonText): JsonPath[] {
  const emptied: JsonPath[] = [];
  for (const event of Object.keys(file.get(["hooks"]) ?? {})) {
    for (const path of ourHandlers(file, event).reverse()) {
      const list = path.slice(0, -1);
      file.remove(list, path.at(-1)!);
      if (list.length > 2 && file.isEmpty(list)) file.remove(["hooks", event], path[2]!);
      emptied.unshift(["hooks", event]);
    }
  }
  return emptied.length > 0 ? [...emptied, ["hooks"]] : [];
}

/** The command of the first of our hooks in the file. */
export function installedCommand(file: JsonText): string | undefined {
  const [path] = Object.keys(file.get(["hooks"]) ?? {}).flatMap((event) => ourHandlers(file, event));
  return path && (file.get([...path, "command"]) as string);
}

/** Cursor lists handlers under an event; the others list groups of them. */
function ourHandlers(file: JsonText, event: string): JsonPath[] {
  const within = (path: JsonPath, list: unknown): JsonPath[] =>
    (Array.isArray(list) ? list : []).flatMap((item, index) =>
      isOurHook(item?.command) ? [[...path, index]] : within([...path, index, "hooks"], item?.hooks),
    );
  return within(["hooks", event], file.get(["hooks", event]));
}

/** A server of our name that runs something else, such as a team's, is the user's and stays. */
export function addServer(file: JsonText, servers: JsonPath, entry: Readonly<Record<string, unknown>>): void {
  const present = file.get([...servers, SERVER_NAME]);
  if (present === undefined) file.set([...servers, SERVER_NAME], entry);
  else if (isOurServer(present)) {
    for (const [key, value] of Object.entries(entry)) file.set([...servers, SERVER_NAME, key], value);
  }
}

export function removeServer(file: JsonText, servers: JsonPath): JsonPath[] {
  if (!isOurServer(file.get([...servers, SERVER_NAME]))) return [];
  file.remove(servers, SERVER_NAME);
  return [servers];
}
