import type { HookHost } from "../hook-protocols.js";
import { addHooks, addServer, removeHooks, removeServer, SERVER_NAME } from "./json-entries.js";
import { type JsonPath, JsonText } from "./json-text.js";
import { hookCommand, isOurServer, type Launch, mcpCommand } from "./launch.js";
import { TomlText } from "./toml-text.js";

export interface Wish {
  readonly launch: Launch;
  readonly timeoutSeconds: number;
  /** Set if the host's own listing is to shrink. */
  readonly shrink?: { readonly skills: readonly string[]; readonly tokens: number };
}

/** What a file cannot tell about itself when our entries are taken out again. */
export interface FileNotes {
  readonly created?: boolean;
  /** The containers that were there and empty before, as dotted paths. They stay. */
  readonly empty?: readonly string[];
  /** The keys that shrinking set, which look like the user's own. */
  readonly shrunk?: readonly string[];
}

/** One settings file of a host. Both edits are functions of its text, and change nothing the second time. */
export interface ConfigFile {
  readonly path: string;
  readonly holdsHooks: boolean;
  add(text: string, wish: Wish, notes: FileNotes): { text: string; notes: FileNotes };
  /** Gives empty text if nothing is left that we did not write. */
  remove(text: string, notes: FileNotes): string;
}

interface JsonParts {
  readonly hooks?: HookHost;
  readonly server?: {
    /** Where servers may stand. The last that exists is used, or else the first. */
    readonly under: readonly JsonPath[];
    readonly entry: (command: string, args: string[]) => Record<string, unknown>;
  };
  /** The object in which shrinking sets `keys` to `value`. */
  readonly shrink?: {
    readonly under: string;
    readonly keys: (skills: readonly string[]) => readonly string[];
    readonly value: unknown;
  };
}

export function jsonFile(path: string, { hooks, server, shrink }: JsonParts): ConfigFile {
  return {
    path,
    holdsHooks: hooks !== undefined,
    add(text, wish, notes) {
      const file = new JsonText(text, path);
      const events = Object.keys(file.get(["hooks"]) ?? {}).map((event) => ["hooks", event]);
      const places = [["hooks"], ...events, ...(server?.under ?? []), ...(shrink ? [[shrink.under]] : [])];
      const empty = notes.empty ?? places.filter((place) => file.isEmpty(place)).map((place) => place.join("."));
      if (hooks === "cursor" && file.get(["version"]) === undefined) file.set(["version"], 1);
      if (hooks) addHooks(file, hooks, hookCommand(wish.launch, hooks), wish.timeoutSeconds);
      if (server) {
        const { command, args } = mcpCommand(wish.launch);
        const under = server.under.findLast((place) => file.get(place) !== undefined) ?? server.under[0]!;
        addServer(file, under, server.entry(command, args));
      }
      const shrunk = new Set(notes.shrunk);
      if (shrink && wish.shrink) {
        const present = file.get([shrink.under]) ?? {};
        const unset = shrink.keys(wish.shrink.skills).filter((key) => !Object.hasOwn(present, key));
        file.setAll([shrink.under], Object.fromEntries(unset.map((key) => [key, shrink.value])));
        for (const key of unset) shrunk.add(key);
      }
      return { text: file.text, notes: { ...notes, empty, shrunk: [...shrunk] } };
    },
    remove(text, { created, empty = [], shrunk = [] }) {
      const file = new JsonText(text, path);
      const before = file.text;
      const emptied = [...removeHooks(file), ...(server?.under.flatMap((under) => removeServer(file, under)) ?? [])];
      if (shrink && shrunk.length > 0) {
        const present = (file.get([shrink.under]) ?? {}) as Record<string, unknown>;
        file.remove([shrink.under], ...shrunk.filter((key) => present[key] === shrink.value));
        emptied.push([shrink.under]);
      }
      if (file.text === before) return text;
      for (const place of emptied) {
        if (file.isEmpty(place) && !empty.includes(place.join("."))) file.remove(place.slice(0, -1), place.at(-1)!);
      }
      if (created && hooks === "cursor" && Object.keys(file.get([]) as object).join() === "version") {
        file.remove([], "version");
      }
      return created && file.text.trim() === "{}" ? "" : file.text;
    },
  };
}

export function codexConfig(path: string): ConfigFile {
  const server = ["mcp_servers", SERVER_NAME];
  return {
    path,
    holdsHooks: false,
    add(text, { launch, shrink }, notes) {
      const file = new TomlText(text, path);
      const present = file.get(server) as object | undefined;
      if (present === undefined || isOurServer(present)) file.setTable(server, { ...present, ...mcpCommand(launch) });
      if (shrink && file.get(["skills", "max_context_tokens"]) === undefined) {
        file.setMarked("skills", "max_context_tokens", shrink.tokens);
      }
      return { text: file.text, notes };
    },
    remove(text) {
      const file = new TomlText(text, path);
      file.removeMarked();
      if (isOurServer(file.get(server))) file.removeTable(server);
      return file.text;
    },
  };
}
