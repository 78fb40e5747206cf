import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";
import type { ListFileEntry } from "@huggingface/hub";
import { messageOf, RepertoireError } from "../base/errors.js";
import { makePrivateFolder, rename } from "../base/files.js";

export interface Download {
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  /** What the hub lists for the file: its size and its hash. */
  readonly entry: ListFileEntry;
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
      if (sizeOf(part) < entry.size) throw new Error("the connection closed early");
      rmSync(part, { force: true });
      throw new Error("its content does not match the hub's checksum");
    } catch (cause) {
      if (attempt === ATTEMPTS) {
        const advice = "Run `repertoire model pull` again to go on from here.";
        throw new RepertoireError("failed", `Could not fetch ${entry.path}: ${messageOf(cause)}. ${advice}`, { cause });
      }
      await sleep(PAUSE_MS * attempt);
    }
  }
}

async function fetchRest({ url, headers, entry, onBytes }: Download, part: string): Promise<void> {
  let bytes = sizeOf(part);
  if (bytes > 0 && bytes >= entry.size) return;
  const response = await fetch(url, { headers: { ...headers, ...(bytes > 0 && { range: `bytes=${bytes}-` }) } });
  if (!response.ok || !response.body) throw new Error(`the hub answered ${response.status}`);
  // A mirror may ignore the range and send it all.
  if (response.status !== 206) bytes = 0;
  await pipeline(
    response.body,
    async function* (chunks: AsyncIterable<Uint8Array>) {
      for await (const chunk of chunks) {
        yield chunk;
        bytes += chunk.length;
        if (bytes > entry.size) throw new Error("it is larger than the hub lists it");
        onBytes(bytes);
      }
    },
    createWriteStream(part, { flags: bytes > 0 ? "a" : "w" }),
  );
}

/** The hub names a large file by its SHA-256, and a small one as Git does. */
async function isWhole(path: string, { size, lfs, oid }: ListFileEntry): Promise<boolean> {
  if (!existsSync(path) || sizeOf(path) !== size) return false;
  if (!lfs && !oid) return true;
  const hash = lfs ? createHash("sha256") : createHash("sha1").update(`blob ${size}\0`);
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex") === (lfs?.oid ?? oid);
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
