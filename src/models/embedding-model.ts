import { textOf } from "../base/errors.js";
import type { Text } from "../base/messages/message.js";
import type { Environment } from "../base/settings/environment.js";
import { messages } from "./embedding-messages.js";
import { chooseEmbedder, DEFAULT_EMBEDDER, findEmbedder, hubModel, modelsFolder } from "./find-embedder.js";
import { needsRuntime } from "./model-layout.js";
import { hasRuntime, NATIVE } from "./runtime-packages.js";

export interface ModelStatus {
  /** `hub`: fetched by `model pull`. `folder`: the user's own files. `service`: reached over a network. */
  readonly kind: "none" | "hub" | "folder" | "service";
  readonly name?: string;
  readonly folder?: string;
  /** Whether all that routing needs of it is here. */
  readonly ready: boolean;
  /** Set where the model is here, and only its runtime is still to be pulled. */
  readonly lacksRuntime?: true;
  /** What pulling would download, where that is known without asking the hub. */
  readonly downloadMegabytes?: number;
}

/** This loads nothing. */
export function modelStatus(environment: Environment): ModelStatus {
  const choice = chooseEmbedder(environment);
  const ready = findEmbedder(environment) !== undefined;
  if (ready && "folder" in choice && !hasRuntime(modelsFolder(environment)) && needsRuntime(choice.folder)) {
    return { ...choice, ready: false, lacksRuntime: true, downloadMegabytes: NATIVE.megabytes };
  }
  const isDefault = choice.kind === "hub" && choice.name === DEFAULT_EMBEDDER.name;
  return { ...choice, ready, ...(isDefault && !ready && { downloadMegabytes: DEFAULT_EMBEDDER.megabytes }) };
}

/** Opens a local model, and gives what keeps it from running, or from running at full speed. */
export async function embedderProblems(environment: Environment): Promise<Text[]> {
  const problems: Text[] = [];
  const source = findEmbedder({ ...environment, notice: (text) => void problems.push(text) });
  try {
    if (source?.isLocal) await (await source.open()).close();
    return problems;
  } catch (error) {
    return [textOf(error)];
  }
}

/** Fetches the named model, or else the one that the settings name. A folder needs only the runtime, a service nothing. */
export async function pullEmbeddingModel(environment: Environment, name?: string): Promise<ModelStatus> {
  const inUse = chooseEmbedder(environment);
  const wanted = name || inUse.kind === "none" ? hubModel(environment, name || DEFAULT_EMBEDDER.name) : inUse;
  if (wanted.kind === "service") return modelStatus(environment);
  const { pullModel } = await import("./pull.js");
  await pullModel(environment, wanted);
  if (inUse.kind !== wanted.kind || inUse.name !== wanted.name) {
    environment.notice(messages.notInUse({ name: wanted.name }));
  }
  return { ...wanted, ready: true };
}
