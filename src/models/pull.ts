import { rmSync } from "node:fs";
import { join } from "node:path";
import { HubApiError, type ListFileEntry, listFiles } from "@huggingface/hub";
import { messageOf, RepertoireError } from "../base/errors.js";
import { readJsonIfPresent, writeAtomically } from "../base/files.js";
import { contentHash } from "../base/hash.js";
import type { Environment } from "../base/settings/environment.js";
import { download } from "./download.js";
import { type EmbedderChoice, localSource, PULLED } from "./find-embedder.js";
import { baseUrl } from "./language-model.js";
import { filesToUse } from "./model-layout.js";

const MEGABYTE = 1_000_000;

/** Fetches what is missing or damaged of a hub model, prepares it and tries it. Only then does routing see it. */
export async function pullModel(environment: Environment, model: EmbedderChoice & { kind: "hub" }): Promise<void> {
  const { name, folder } = model;
  const hubUrl = baseUrl("HF_ENDPOINT", environment.settings.hubUrl);
  const accessToken = environment.variables.HF_TOKEN || undefined;
  const listed = await list(name, hubUrl, accessToken);
  const fetchFile = (path: string, onBytes: (bytes: number) => void): Promise<void> =>
    download({
      url: `${hubUrl}/${name}/resolve/main/${path}`,
      headers: accessToken ? { authorization: `Bearer ${accessToken}` } : {},
      entry: listed.get(path)!,
      path: join(folder, path),
      onBytes,
    });

  const configPath = "config.json";
  if (listed.has(configPath)) await fetchFile(configPath, () => undefined);
  const files = filesToUse(name, (path) => listed.has(path), readJsonIfPresent(join(folder, configPath)));
  const entries = files.all.map((path) => listed.get(path)!);
  const id = contentHash(JSON.stringify(entries.map(({ path, size, oid, lfs }) => [path, size, lfs?.oid ?? oid])));
  // A newer upload is about to replace files, and a mixture of the two must never serve.
  if (localSource(environment, model)?.id.startsWith(id) === false) rmSync(join(folder, PULLED));

  const total = Math.ceil(entries.reduce((sum, { size }) => sum + size, 0) / MEGABYTE);
  const report = (done: number): void => environment.progress({ activity: `Fetching ${name} (MB)`, done, total });
  let before = 0;
  for (const { path, size } of entries) {
    await fetchFile(path, (bytes) => report(Math.floor((before + bytes) / MEGABYTE)));
    before += size;
  }
  report(total);

  const embedder = await localSource(environment, model, id)!.open();
  const [vector] = await embedder.embed(["hello"], "query").finally(() => embedder.close());
  if (!vector?.every(Number.isFinite)) throw new RepertoireError("failed", `${name} does not give usable vectors.`);
  writeAtomically(join(folder, PULLED), `${JSON.stringify({ format: 1, name, id })}\n`);
}

async function list(repo: string, hubUrl: string, accessToken?: string): Promise<Map<string, ListFileEntry>> {
  const files = new Map<string, ListFileEntry>();
  try {
    for await (const entry of listFiles({ repo, hubUrl, accessToken, recursive: true })) files.set(entry.path, entry);
    return files;
  } catch (cause) {
    const hub = new URL(hubUrl).host;
    if (cause instanceof HubApiError && [401, 403, 404].includes(cause.statusCode)) {
      const message = `${hub} has no model named ${repo} that you may fetch (${cause.statusCode}). A private model needs HF_TOKEN.`;
      throw new RepertoireError("not-found", message, { cause });
    }
    const advice = "Set HF_ENDPOINT to a mirror, or REPERTOIRE_EMBEDDER to a folder that holds the model.";
    // Node says only "fetch failed", and keeps what failed in that error's own cause.
    const why = messageOf((cause as Error).cause ?? cause) || messageOf(cause);
    throw new RepertoireError("failed", `Could not reach ${hub}: ${why}. ${advice}`, { cause });
  }
}
