import { existsSync } from "node:fs";
import { join } from "node:path";
import { RepertoireError } from "../errors.js";
import type { Environment } from "../settings/environment.js";
import { messages } from "./open-messages.js";

export const databaseFile = (home: string): string => join(home, "repertoire.db");

/** Whether anything can have been stored. Asking loads no SQL library, and makes no database. */
export function hasDatabase({ home, settings }: Pick<Environment, "home" | "settings">): boolean {
  return settings.database !== "" || existsSync(databaseFile(home));
}

/** Whether opening failed because no database can be had here at all, as opposed to one that is away or damaged. */
export function isWithoutDatabase(error: unknown): boolean {
  return error instanceof RepertoireError && [messages.noDriver.code, messages.readOnly.code].includes(error.code!);
}
