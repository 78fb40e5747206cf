import { type JsonPath, JsonText } from "../base/json-text.js";
import { fieldsOf, listOf } from "../hosts/fields.js";
import { OUR_NAME, type SettingsFile } from "../hosts/setup.js";
import { type Entries, isOurHook, isOurServer } from "./entries.js";
import type { FileNotes } from "./install-record.js";

/**
 * Gives the file just these entries of ours, and changes nothing the second time. An entry that is there already keeps
 * what the user changed in it. The text is empty if nothing is left that we did not write.
 */
export function editJson(
  text: string,
  file: SettingsFile,
  entries: Entries,
  earlier: FileNotes,
): { text: string; notes: FileNotes } {
  const json = new JsonText(text, file.path);
  const before = json.text;
  const empty = containersIn(json, file).flatMap((at) => (json.isEmpty(at) ? at.join(".") : []));
  const notes = { ...earlier, empty: [...new Set([...(earlier.empty ?? []), ...empty])] };
  removeOthers(json, file, entries, notes);
  const added = add(json, file, entries);
  const shrunk = [...new Set([...(earlier.shrunk ?? []).filter((key) => entries.shrinkKeys?.includes(key)), ...added])];
  const edited = json.text === before ? text : notes.created && json.text.trim() === "{}" ? "" : json.text;
  return { text: edited, notes: { ...notes, shrunk } };
}

function containersIn(json: JsonText, { server, shrink, plugin }: SettingsFile): JsonPath[] {
  const tables = [shrink ?? [], plugin?.("") ?? []].flat().map(({ under }) => [under]);
  return [["hooks"], ...eventsIn(json), ...(server?.under ?? []), ...tables];
}

/** Returns the keys that it set to shrink the listing. */
function add(json: JsonText, { hooks, server, shrink }: SettingsFile, entries: Entries): string[] {
  if (entries.hooks) json.setMissing([], hooks?.required ?? {});
  for (const { event, command, entry } of entries.hooks ?? []) {
    const [present] = ourHandlers(json, ["hooks", event]);
    if (present) json.set([...present, "command"], command);
    else json.append(["hooks", event], entry);
  }
  if (server && entries.server) {
    const at = [...(server.under.findLast((under) => json.get(under) !== undefined) ?? server.under[0]!), OUR_NAME];
    if (json.get(at) === undefined) json.set(at, entries.server);
    // A server of our name that runs something else, such as a team's, is the user's and stays.
    if (isOurServer(json.get(at)))
      for (const [key, value] of Object.entries(entries.server)) json.set([...at, key], value);
  }
  for (const { under, key, value } of entries.plugin ?? []) json.set([under, key], value);
  if (!shrink || !entries.shrinkKeys?.length) return [];
  return json.setMissing([shrink.under], Object.fromEntries(entries.shrinkKeys.map((key) => [key, shrink.value])));
}

function removeOthers(json: JsonText, file: SettingsFile, kept: Entries, notes: FileNotes): void {
  const { hooks, server, shrink, plugin } = file;
  const emptied = kept.hooks ? [] : removeHooks(json);
  const remove = (under: JsonPath, ...keys: string[]): void => {
    const before = json.text;
    json.remove(under, ...keys);
    if (json.text !== before) emptied.push(under);
  };
  for (const under of kept.server ? [] : (server?.under ?? [])) {
    if (isOurServer(json.get([...under, OUR_NAME]))) remove(under, OUR_NAME);
  }
  for (const { under, key } of kept.plugin ? [] : (plugin?.("") ?? [])) remove([under], key);
  if (shrink) {
    const present = fieldsOf(json.get([shrink.under]));
    const unwanted = (notes.shrunk ?? []).filter((key) => !kept.shrinkKeys?.includes(key));
    remove([shrink.under], ...unwanted.filter((key) => present[key] === shrink.value));
  }
  for (const at of emptied) {
    if (json.isEmpty(at) && !notes.empty?.includes(at.join("."))) json.remove(at.slice(0, -1), at.at(-1)!);
  }
  const left = Object.keys(fieldsOf(json.get([])));
  if (notes.created && left.every((key) => Object.hasOwn(hooks?.required ?? {}, key))) json.remove([], ...left);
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
