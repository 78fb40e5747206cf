import type { Environment } from "../base/settings/environment.js";
import { chooseEmbedder, DEFAULT_EMBEDDER, findEmbedder, hubModel } from "./find-embedder.js";

export interface ModelStatus {
  /** `hub`: fetched by `model pull`. `folder`: the user's own files. `service`: reached over a network. */
  readonly kind: "none" | "hub" | "folder" | "service";
  readonly name?: string;
  readonly folder?: string;
  /** Whether routing can use it now. */
  readonly ready: boolean;
  /** What pulling would download, where that is known without asking the hub. */
  readonly downloadMegabytes?: number;
}

export function modelStatus(environment: Environment): ModelStatus {
  const choice = chooseEmbedder(environment);
  const ready = findEmbedder(environment) !== undefined;
  const isDefault = choice.kind === "hub" && choice.name === DEFAULT_EMBEDDER.name;
  return { ...choice, ready, ...(isDefault && !ready && { downloadMegabytes: DEFAULT_EMBEDDER.megabytes }) };
}

/** Fetches the named model, or else the one that the settings name. A folder or a service needs no fetching. */
export async function pullEmbeddingModel(environment: Environment, name?: string): Promise<ModelStatus> {
  const inUse = chooseEmbedder(environment);
  const wanted = name || inUse.kind === "none" ? hubModel(environment, name || DEFAULT_EMBEDDER.name) : inUse;
  if (wanted.kind !== "hub") return modelStatus(environment);
  const { pullModel } = await import("./pull.js");
  await pullModel(environment, wanted);
  if (inUse.kind !== "hub" || inUse.name !== wanted.name) {
    environment.notice(`To route with it, set the embedder setting or REPERTOIRE_EMBEDDER to ${wanted.name}.`);
  }
  return { ...wanted, ready: true };
}
