import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { failed, textOf } from "../base/errors.js";
import { makePrivateFolder, rename } from "../base/files.js";
import type { HubFile } from "./hub.js";
import { messages } from "./pull-messages.js";

export interface Download {
  readonly request: (headers: Record<string, string>) => Promise<Response>;
  readonly entry: HubFile;
  readonly path: string;
  readonly onBytes: (bytes: number) => void;
}

const ATTEMPTS = 3;
const PAUSE_MS = 300;

/** Brings a file to `path`, checked against its hash. It takes up a broken download where that stopped. */
export async function download(file: Download): Promise<void> {
  const { entry, path } = file;
  if (await isWhole(path, entry)) return;
  makePrivateFolder(dirname(path));
  const part = `${path}.part`;
  for (let attempt = 1; ; attempt++) {
    try {
      await fetchRest(file, part);
      if (await isWhole(part, entry)) return rename(part, path);
      if (sizeOf(part) < entry.size) throw failed(messages.closedEarly());
      rmSync(part, { force: true });
      throw failed(messages.wrongChecksum());
    } catch (cause) {
      if (attempt === ATTEMPTS) {
        throw failed(messages.downloadFailed({ path: entry.path, problem: textOf(cause) }), { cause });
      }
      await sleep(PAUSE_MS * attempt);
    }
  }
}

async function fetchRest({ request, entry, onBytes }: Download, part: string): Promise<void> {
  let bytes = sizeOf(part);
  if (bytes > 0 && bytes >= entry.size) return;
  const response = await request(bytes > 0 ? { range: `bytes=${bytes}-` } : {});
  if (!response.ok || !response.body) throw failed(messages.refused({ httpStatus: response.status }));
  // A mirror may ignore the range and send it all.
  if (response.status !== 206) bytes = 0;
  await pipeline(
    response.body,
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        yield chunk;
        bytes += chunk.length;
        if (bytes > entry.size) throw failed(messages.tooLarge());
        onBytes(bytes);
      }
    },
    createWriteStream(part, { flags: bytes > 0 ? "a" : "w" }),
  );
}

/** The hub names a large file by its SHA-256, and a small one as Git does. */
async function isWhole(path: string, { size, lfs, oid }: HubFile): Promise<boolean> {
  if (!existsSync(path) || sizeOf(path) !== size) return false;
  if (!lfs && !oid) return true;
  const hash = lfs ? createHash("sha256") : createHash("sha1").update(`blob ${size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex") === (lfs?.oid ?? oid);
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
