import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import type { ModelMessage } from "ai";
import { messageOf, RepertoireError } from "../../base/errors.js";
import { readJsonIfPresent, writeAtomically } from "../../base/files.js";
import { isRunning } from "../../base/processes.js";
import { redact } from "../../base/redact.js";
import type { Environment } from "../../base/settings/environment.js";
import type { ConversationState } from "../conversation/saved-state.js";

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

const folderIn = (home: string): string => join(home, "conversations");
const masked = new WeakMap<ModelMessage, ModelMessage>();

function withoutSecrets(message: ModelMessage): ModelMessage {
  const mask = (key: string, value: unknown): unknown =>
    typeof value === "string" && key !== "toolCallId" && !/signature/i.test(key) ? redact(value) : value;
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
    if (saved.cwd !== environment.cwd)
      throw new RepertoireError("conflict", `Resume it in ${saved.cwd}, where it began.`);
    if (isAlive(saved.pid))
      throw new RepertoireError("conflict", `Process ${saved.pid} is still working on that conversation.`);
    return saved;
  }
  throw new RepertoireError("not-found", `There is no conversation ${id ? `"${id}"` : "in this folder"} to resume.`);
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
    notice(`${path} was saved by a newer release of Repertoire.`);
  } catch (error) {
    notice(messageOf(error));
  }
  return undefined;
}

function isAlive(pid: number | undefined): boolean {
  // In a container, this process may have the number that the dead one had.
  return pid !== undefined && pid !== process.pid && isRunning(pid);
}
