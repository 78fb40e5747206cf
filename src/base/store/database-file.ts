import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../settings/environment.js";

export const databaseFile = (home: string): string => join(home, "repertoire.db");

/** Whether anything can have been stored. Asking loads no SQL library, and makes no database. */
export function hasDatabase({ home, settings }: Pick<Environment, "home" | "settings">): boolean {
  return settings.database !== "" || existsSync(databaseFile(home));
}
