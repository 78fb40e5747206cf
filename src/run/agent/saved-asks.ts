import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ModelMessage } from "ai";
import { conflict, notFound, textOf } from "../../base/errors.js";
import { readJsonIfPresent, writeAtomically } from "../../base/files.js";
import { isRunning } from "../../base/processes.js";
import { redact } from "../../base/redact.js";
import type { Environment } from "../../base/settings/environment.js";
import type { ConversationState } from "../conversation/saved-state.js";
import { messages } from "./messages.js";

/** One conversation of the built-in agent, as it lies in the home. */
export interface SavedAsk {
  readonly format: 1;
  readonly cwd: string;
  /** The process that is working on it, if one is. */
  readonly pid?: number;
  /** Whether its last request was seen to the end. */
  readonly done: boolean;
  readonly state: ConversationState;
  /** Without secrets. */
  readonly messages: readonly ModelMessage[];
}

/** These look like secrets, and a provider refuses them once changed. */
const PROVIDERS_OWN = /^(toolCallId|itemId|reasoningEncryptedContent)$|signature/i;

const folderIn = (home: string): string => join(home, "conversations");
const masked = new WeakMap<ModelMessage, ModelMessage>();

function withoutSecrets(message: ModelMessage): ModelMessage {
  const mask = (key: string, value: unknown): unknown =>
    typeof value === "string" && !PROVIDERS_OWN.test(key) ? redact(value) : value;
  if (!masked.has(message)) masked.set(message, JSON.parse(JSON.stringify(message), mask));
  return masked.get(message)!;
}

export function saveAsk(home: string, saved: SavedAsk): void {
  const text = JSON.stringify({ ...saved, messages: saved.messages.map(withoutSecrets) });
  writeAtomically(join(folderIn(home), `${saved.state.session}.json`), text, { durable: false });
}

/** The conversation with this id, or else the latest in the working folder. */
export function findAsk(environment: Environment, id: string | undefined): SavedAsk {
  for (const [name, path] of newestFirst(environment.home)) {
    const saved = id === undefined || name === `${id}.json` ? read(environment, path) : undefined;
    if (!saved || (id === undefined && saved.cwd !== environment.cwd)) continue;
    if (saved.cwd !== environment.cwd) throw conflict(messages.beganElsewhere({ path: saved.cwd }));
    if (isAlive(saved.pid)) throw conflict(messages.inUse({ pid: saved.pid }));
    return saved;
  }
  throw notFound(id ? messages.unknown({ id }) : messages.noneHere());
}

/** Keeps the newest few. */
export function pruneAsks({ home, settings }: Environment): void {
  for (const [, path] of newestFirst(home).slice(settings.keptConversations)) rmSync(path, { force: true });
}

function newestFirst(home: string): [name: string, path: string][] {
  const folder = folderIn(home);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  return names
    .map((name) => ({ name, at: statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .sort((one, other) => other.at - one.at)
    .map(({ name }) => [name, join(folder, name)]);
}

function read({ notice }: Environment, path: string): SavedAsk | undefined {
  try {
    const saved = readJsonIfPresent(path) as SavedAsk | undefined;
    if (!saved || saved.format === 1) return saved;
    notice(messages.newer({ path }));
  } catch (error) {
    notice(textOf(error));
  }
  return undefined;
}

function isAlive(pid: number | undefined): boolean {
  // In a container, this process may have the number that the dead one had.
  return pid !== undefined && pid !== process.pid && isRunning(pid);
}
