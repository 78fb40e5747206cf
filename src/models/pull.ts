import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { failed, RepertoireError, textOf } from "../base/errors.js";
import { readJsonIfIntact, readJsonIfPresent, writeAtomically } from "../base/files.js";
import { contentHash } from "../base/hash.js";
import { sentences } from "../base/messages/catalogue.js";
import type { Environment } from "../base/settings/environment.js";
import { download } from "./download.js";
import type { EmbedderSource } from "./embedder.js";
import { messages as embedding } from "./embedding-messages.js";
import { DEFAULT_EMBEDDER, type LocalChoice, localSource, PULLED } from "./find-embedder.js";
import { type HubFile, HubModel, type Revision } from "./hub.js";
import { filesToUse, needsRuntime } from "./model-layout.js";
import { messages } from "./pull-messages.js";
import { pullRuntime } from "./pull-runtime.js";
import { NATIVE, PORTABLE } from "./runtime-packages.js";

const MEGABYTE = 1_000_000;
const CONFIG = "config.json";

/** Routing's thresholds were fitted to these very files, so no hub or mirror is asked which they are. */
const DEFAULT_REVISION: Revision = {
  revision: "835ad14087e140460703cf0fae09f97d469d65c2",
  files: [
    { path: CONFIG, size: 1_216, oid: "774645fd28bb27f79c33a67f7051256ed2fa9a09" },
    { path: "tokenizer_config.json", size: 12_860, oid: "6a228fd8b96ac3833a7878c92653c9dc4f85ac5d" },
    { path: "1_Pooling/config.json", size: 313, oid: "95356aec72a5451eb362f23b30543efa547221e2" },
    { path: "config_sentence_transformers.json", size: 283, oid: "3ab1bc63caa3ea50028214685fad2b278d49ca2b" },
    {
      path: "tokenizer.json",
      size: 25_301_672,
      lfs: { oid: "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f" },
    },
    {
      path: "model.safetensors",
      size: 194_889_568,
      lfs: { oid: "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be" },
    },
  ],
};

/** Fetches what is missing or damaged of a model and its runtime, and tries it. Only then does routing see a hub model. */
export async function pullModel(environment: Environment, model: LocalChoice): Promise<void> {
  const { kind, name, folder } = model;
  if (kind === "folder") return makeRun(environment, localSource(environment, model)!, folder);

  const hub = new HubModel(environment, name);
  const { id, revision } = await fetchFiles(environment, hub, model).finally(() => hub.close());
  const source = localSource(environment, model, id)!;
  await makeRun(environment, source, folder);
  writeAtomically(join(folder, PULLED), `${JSON.stringify({ format: 1, name, id, revision })}\n`);
  const prepared = join(folder, "prepared");
  for (const stale of readdirSync(prepared).filter((each) => each !== source.id)) {
    rmSync(join(prepared, stale), { recursive: true, force: true });
  }
}

/** Any other model than the default stays at the revision that was first pulled. */
async function fetchFiles(
  environment: Environment,
  hub: HubModel,
  { name, folder }: LocalChoice,
): Promise<{ id: string; revision: string }> {
  const pulled = readJsonIfIntact(join(folder, PULLED)) as { id?: string; revision?: string } | undefined;
  const { revision, files } = name === DEFAULT_EMBEDDER.name ? DEFAULT_REVISION : await hub.list(pulled?.revision);
  const listed = new Map(files.map((file) => [file.path, file]));
  const fetchFile = (entry: HubFile, onBytes: (bytes: number) => void): Promise<void> =>
    download({
      request: (headers) => hub.request(revision, entry.path, headers),
      entry,
      path: join(folder, entry.path),
      onBytes,
    });

  if (listed.has(CONFIG)) await fetchFile(listed.get(CONFIG)!, () => undefined);
  const used = filesToUse(name, (path) => listed.has(path), readJsonIfPresent(join(folder, CONFIG)));
  const entries = used.all.map((path) => listed.get(path)!);
  const id = contentHash(JSON.stringify(entries.map(({ path, size, oid, lfs }) => [path, size, lfs?.oid ?? oid])));
  // Another upload is about to replace files, and a mixture of the two must never serve.
  if (pulled && pulled.id !== id) rmSync(join(folder, PULLED));

  const total = Math.max(1, Math.round(entries.reduce((sum, { size }) => sum + size, 0) / MEGABYTE));
  const report = (done: number): void => environment.progress({ activity: messages.fetching({ name }), done, total });
  let before = 0;
  for (const entry of entries) {
    await fetchFile(entry, (bytes) => report(Math.floor((before + bytes) / MEGABYTE)));
    before += entry.size;
  }
  report(total);
  return { id, revision };
}

/** WebAssembly is fetched only where the native runtime fails. */
async function makeRun(environment: Environment, source: EmbedderSource, folder: string): Promise<void> {
  if (needsRuntime(folder)) await pullRuntime(environment, NATIVE);
  try {
    await tryOut(source);
  } catch (error) {
    if (!(error instanceof RepertoireError) || error.code !== embedding.nativeFailed.code) throw error;
    await pullRuntime(environment, PORTABLE).catch((cause: unknown) => {
      throw failed(sentences(error.text, textOf(cause)), { cause });
    });
    await tryOut(source);
  }
}

async function tryOut({ name, open }: EmbedderSource): Promise<void> {
  const embedder = await open();
  const [vector] = await embedder.embed(["hello"], "query").finally(() => embedder.close());
  if (!vector?.every(Number.isFinite)) throw failed(messages.unusable({ name }));
}
