import { existsSync } from "node:fs";
import { join } from "node:path";
import { writeCacheFile } from "../base/cache-file.js";
import type { Environment } from "../base/settings/environment.js";
import { chooseEmbedder, DEFAULT_EMBEDDER } from "../models/find-embedder.js";
import { messages } from "./messages.js";

/**
 * Tells a user who has no model what one would add: once in a home, when keywords found nothing. A model that was asked
 * for by name and is missing is mentioned once by every process.
 */
export function modelHint(environment: Environment): (isMiss: boolean) => void {
  const { settings, home, notice } = environment;
  let isSettled = false;
  return (isMiss) => {
    if (isSettled || !(isMiss || settings.embedder)) return;
    isSettled = true;
    const choice = chooseEmbedder(environment);
    if (choice.kind !== "hub") return;
    if (settings.embedder) {
      notice(messages.modelMissing({ name: choice.name }));
      return;
    }
    const marker = join(home, "cache", "model-hint");
    if (existsSync(marker)) return;
    writeCacheFile(marker, { header: "given", sections: [] }, () => undefined);
    notice(messages.modelHint({ megabytes: DEFAULT_EMBEDDER.megabytes }));
  };
}
