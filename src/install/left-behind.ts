import { tryOr } from "../base/errors.js";
import { statIfPresent } from "../base/files.js";
import { isInside } from "../base/paths.js";
import type { Environment } from "../base/settings/environment.js";
import { modelsFolder } from "../models/find-embedder.js";
import { filesUnder } from "./sync-folder.js";

interface LeftBehind {
  readonly path: string;
  readonly megabytes: number;
}

/** The folders that `uninstall` leaves to the user: the home, and the models if they lie elsewhere. */
export function leftBehind(environment: Environment): { home: LeftBehind; models?: LeftBehind } {
  const models = sized(modelsFolder(environment));
  const isApart = models.megabytes > 0 && !isInside(environment.home, models.path);
  return { home: sized(environment.home), models: isApart ? models : undefined };
}

function sized(path: string): LeftBehind {
  const files = tryOr(() => filesUnder(path), []);
  const bytes = files.reduce((sum, file) => sum + (statIfPresent(file)?.size ?? 0), 0);
  return { path, megabytes: Math.ceil(bytes / 1e6) };
}
