import { invalid } from "../base/errors.js";
import type { Text } from "../base/messages/message.js";
import { claude } from "./claude/index.js";
import { claudeSetup } from "./claude/install.js";
import { codex } from "./codex/index.js";
import { codexSetup } from "./codex/install.js";
import { copilot } from "./copilot.js";
import { cursor } from "./cursor/index.js";
import { cursorSetup } from "./cursor/install.js";
import { gemini } from "./gemini/index.js";
import { geminiSetup } from "./gemini/install.js";
import type { Host } from "./host.js";
import { messages } from "./messages.js";
import { opencode } from "./opencode/index.js";
import { opencodeSetup } from "./opencode/install.js";
import type { Setup } from "./setup.js";

/** Every host. Where two hold a skill of one name, the earlier wins. */
const REGISTRY = [
  claude,
  codex,
  gemini,
  { ...cursor, alsoReads: { project: [claude, codex], user: [claude, codex] } },
  { ...opencode, alsoReads: { project: [claude], user: [claude] } },
  { ...copilot, alsoReads: { project: [claude] } },
] as const;

/** Apart from the hosts, so that the hook's bundles leave them out. */
const SETUPS = [claudeSetup, codexSetup, geminiSetup, cursorSetup, opencodeSetup] as const;

type Part = keyof Host;

export type NameWith<Wanted extends Part> = Extract<(typeof REGISTRY)[number], Record<Wanted, unknown>>["name"];

export type HostWith<Wanted extends Part> = Host & Required<Pick<Host, Wanted>> & { readonly name: NameWith<Wanted> };

/** A host that `install` can set up. */
export type HostName = (typeof SETUPS)[number]["host"]["name"];

export type HostSetup = Setup & { readonly host: { readonly name: HostName } };

export const setups: readonly HostSetup[] = SETUPS;

export const hosts: readonly Host[] = REGISTRY;

export function hostsWith<Wanted extends Part>(part: Wanted): HostWith<Wanted>[] {
  return hosts.filter((host): host is HostWith<Wanted> => host[part] !== undefined);
}

export function namesWith<Wanted extends Part>(part: Wanted): NameWith<Wanted>[] {
  return hostsWith(part).map(({ name }) => name);
}

/** `asker` is the command or the setting that gave the name, for the error. */
export function hostWith<Wanted extends Part>(part: Wanted, name: string, asker: Text): HostWith<Wanted> {
  const host = hostsWith(part).find((one) => one.name === name);
  if (host) return host;
  throw invalid(messages.unknown({ asker, names: namesWith(part), name }));
}

/** What a project holds that git, this program or a host would run later, unasked. */
export const SET_UP_FILES = [".git", ".repertoire", ...hosts.flatMap(({ setUpFiles = [] }) => setUpFiles)];
