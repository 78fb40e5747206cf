import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { invalid } from "../base/errors.js";
import { readJsonIfIntact } from "../base/files.js";
import { contentHash } from "../base/hash.js";
import type { Environment } from "../base/settings/environment.js";
import { resolveTyped } from "../base/settings/home.js";
import type { EmbedderSource } from "./embedder.js";
import { messages } from "./embedding-messages.js";
import { filesIn, needsRuntime } from "./model-layout.js";

/** Its size includes the runtime's. */
export const DEFAULT_EMBEDDER = { name: "ibm-granite/granite-embedding-97m-multilingual-r2", megabytes: 253 };

/** Raise it when a change to tokenizing, the encoders or pooling alters what is prepared or the vectors. */
const REVISION = 3;
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;

/** The file that marks a pull as complete. */
export const PULLED = "pulled.json";

export type EmbedderChoice = Readonly<
  | { kind: "none" }
  | { kind: "service"; name: string }
  | { kind: "folder"; name: string; folder: string }
  | { kind: "hub"; name: string; folder: string }
>;

export type LocalChoice = Extract<EmbedderChoice, { folder: string }>;

/** What the settings ask for, whether or not it is there. */
export function chooseEmbedder(environment: Environment): EmbedderChoice {
  const { settings, embeddingModel } = environment;
  const name = settings.embedder.trim();
  if (name.toLowerCase() === "none") return { kind: "none" };
  if (embeddingModel) {
    const isNamed = typeof embeddingModel === "string";
    return { kind: "service", name: isNamed ? embeddingModel : `${embeddingModel.provider}/${embeddingModel.modelId}` };
  }
  if (settings.embedderUrl) {
    if (name) return { kind: "service", name };
    throw invalid(messages.serviceUnnamed());
  }
  const folder = pathOf(environment, name);
  // A pulled model is not displaced by a folder of the same name in whichever project the user happens to be in.
  const isPulled = HUB_NAME.test(name) && existsSync(join(hubModel(environment, name).folder, PULLED));
  if (name && !isPulled && existsSync(folder)) return { kind: "folder", name, folder };
  return hubModel(environment, name || DEFAULT_EMBEDDER.name);
}

export function hubModel(environment: Environment, name: string): EmbedderChoice & { kind: "hub" } {
  if (!HUB_NAME.test(name)) throw invalid(messages.badName({ name }));
  return { kind: "hub", name, folder: join(modelsFolder(environment), name.replace("/", "--")) };
}

export const modelsFolder = (environment: Environment): string =>
  pathOf(environment, environment.settings.models || join(environment.home, "models"));

/** The embedding model to use, or undefined if it is switched off or not yet pulled. This loads nothing. */
export function findEmbedder(environment: Environment): EmbedderSource | undefined {
  const choice = chooseEmbedder(environment);
  if (choice.kind === "none") return undefined;
  if (choice.kind !== "service") return localSource(environment, choice);
  return {
    name: choice.name,
    id: contentHash(`${environment.settings.embedderUrl} ${choice.name}`),
    isLocal: false,
    open: async () => (await import("./service-embedder.js")).openServiceEmbedder(environment, choice.name),
  };
}

/** `pulledId` stands in for the mark of a pull that is still being checked. */
export function localSource(
  environment: Environment,
  { kind, name, folder }: LocalChoice,
  pulledId = kind === "hub" ? (readJsonIfIntact(join(folder, PULLED)) as { id: string } | undefined)?.id : undefined,
): EmbedderSource | undefined {
  if (kind === "hub" && !pulledId) return undefined;
  const id = `${pulledId ?? folderId(folder)}-${REVISION}`;
  // A user's own folder is only ever read.
  const prepared = join(kind === "hub" ? folder : join(environment.home, "cache"), "prepared", id);
  const runtime = async () => (await import("./runtime.js")).runtimeIn(modelsFolder(environment), environment.notice);
  const check = async (): Promise<void> => void (needsRuntime(folder) && (await runtime()).check());
  return {
    name,
    id,
    isLocal: true,
    check,
    async open() {
      // Found later, a fault of the runtime would be taken for damage, and the model be prepared again.
      await check();
      const { openSession } = await runtime();
      const threads = environment.settings.embedderThreads;
      return (await import("./local-embedder.js")).openLocalEmbedder({ folder, prepared, threads, openSession });
    },
  };
}

function folderId(folder: string): string {
  const stamps = filesIn(folder).all.map((path) => {
    const { size, mtimeMs } = statSync(join(folder, path));
    return [path, size, mtimeMs];
  });
  return contentHash(JSON.stringify([folder, stamps]));
}

const pathOf = ({ cwd, variables }: Environment, typed: string): string => resolveTyped(cwd, typed, variables);
