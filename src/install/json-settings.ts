import { type JsonPath, JsonText } from "../base/json-text.js";
import { fieldsOf, listOf } from "../hosts/fields.js";
import type { SettingsFile } from "../hosts/setup.js";
import { type Entries, isOurHook, isOurServer, SERVER_NAME } from "./entries.js";
import type { FileNotes } from "./install-record.js";

/** Changes nothing the second time. An entry that is there already keeps what the user changed in it. */
export function addToJson(
  text: string,
  { path, hooks, server, shrink }: SettingsFile,
  entries: Entries,
  notes: FileNotes,
): { text: string; notes: FileNotes } {
  const file = new JsonText(text, path);
  const containers = [["hooks"], ...eventsIn(file), ...(server?.under ?? []), ...(shrink ? [[shrink.under]] : [])];
  const empty = notes.empty ?? containers.filter((at) => file.isEmpty(at)).map((at) => at.join("."));
  file.setMissing([], hooks?.required ?? {});
  for (const { event, command, entry } of entries.hooks) {
    const [present] = ourHandlers(file, ["hooks", event]);
    if (present) file.set([...present, "command"], command);
    else file.append(["hooks", event], entry);
  }
  if (server) {
    const at = [...(server.under.findLast((under) => file.get(under) !== undefined) ?? server.under[0]!), SERVER_NAME];
    if (file.get(at) === undefined) file.set(at, entries.server);
    // A server of our name that runs something else, such as a team's, is the user's and stays.
    if (isOurServer(file.get(at)))
      for (const [key, value] of Object.entries(entries.server)) file.set([...at, key], value);
  }
  const values = Object.fromEntries(entries.shrinkKeys.map((key) => [key, shrink!.value]));
  const added = entries.shrinkKeys.length > 0 ? file.setMissing([shrink!.under], values) : [];
  return { text: file.text, notes: { ...notes, empty, shrunk: [...new Set([...(notes.shrunk ?? []), ...added])] } };
}

/** Gives empty text if nothing is left that we did not write. */
export function removeFromJson(text: string, { path, hooks, server, shrink }: SettingsFile, notes: FileNotes): string {
  const { created, empty = [], shrunk = [] } = notes;
  const file = new JsonText(text, path);
  const before = file.text;
  const servers = server?.under.filter((under) => isOurServer(file.get([...under, SERVER_NAME]))) ?? [];
  for (const under of servers) file.remove(under, SERVER_NAME);
  const emptied = [...removeHooks(file), ...servers];
  if (shrink && shrunk.length > 0) {
    const present = fieldsOf(file.get([shrink.under]));
    file.remove([shrink.under], ...shrunk.filter((key) => present[key] === shrink.value));
    emptied.push([shrink.under]);
  }
  if (file.text === before) return text;
  for (const at of emptied) {
    if (file.isEmpty(at) && !empty.includes(at.join("."))) file.remove(at.slice(0, -1), at.at(-1)!);
  }
  const left = Object.keys(fieldsOf(file.get([])));
  if (created && left.every((key) => Object.hasOwn(hooks?.required ?? {}, key))) file.remove([], ...left);
  return created && file.text.trim() === "{}" ? "" : file.text;
}

/** The command of the first of our hooks in the file. */
export function installedCommand(file: JsonText): string | undefined {
  const [handler] = eventsIn(file).flatMap((event) => ourHandlers(file, event));
  return handler && (file.get([...handler, "command"]) as string);
}

/** Returns the containers that held them, innermost first. */
function removeHooks(file: JsonText): JsonPath[] {
  const events = eventsIn(file).filter((event) => ourHandlers(file, event).length > 0);
  for (const event of events) {
    for (const handler of ourHandlers(file, event).reverse()) {
      const list = handler.slice(0, -1);
      file.remove(list, handler.at(-1)!);
      if (list.length > event.length && file.isEmpty(list)) file.remove(event, handler[event.length]!);
    }
  }
  return events.length > 0 ? [...events.reverse(), ["hooks"]] : [];
}

const eventsIn = (file: JsonText): JsonPath[] =>
  Object.keys(fieldsOf(file.get(["hooks"]))).map((name) => ["hooks", name]);

/** An event's list holds handlers, or groups of them. */
function ourHandlers(file: JsonText, path: JsonPath): JsonPath[] {
  return listOf(file.get(path)).flatMap(({ command }, index) =>
    isOurHook(command) ? [[...path, index]] : ourHandlers(file, [...path, index, "hooks"]),
  );
}
