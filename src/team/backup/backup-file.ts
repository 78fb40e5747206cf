import { createReadStream, createWriteStream, existsSync, rmSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { codeOf, failed, invalid, messageOf } from "../../base/errors.js";
import { rename } from "../../base/files.js";
import { messages as common } from "../../base/messages.js";
import type { AnyRow } from "../../base/store/store.js";
import type { SkillVersion } from "../../library/team/mirror.js";
import { messages } from "./messages.js";

/** A backup is gzipped JSON Lines: a head, pages of rows, the skills, and an end. gzip's checksum covers them all. */
export type Part =
  | { readonly part: "head"; readonly migrations: readonly string[] }
  | { readonly part: "rows"; readonly table: string; readonly rows: readonly AnyRow[] }
  | { readonly part: "skills"; readonly skills: readonly SkillVersion[] };

const KIND = "repertoire-backup";
const FORMAT = 1;

/** The file appears only when it is whole, and only its owner can read it. */
export async function writeBackupFile(file: string, parts: AsyncIterable<Part>): Promise<void> {
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify({ kind: KIND, format: FORMAT, at: Date.now() })}\n`;
    let count = 0;
    for await (const part of parts) {
      count++;
      yield `${JSON.stringify(part)}\n`;
    }
    yield `${JSON.stringify({ part: "end", parts: count })}\n`;
  }
  const draft = `${file}.${process.pid}.part`;
  try {
    await pipeline(lines, createGzip({ level: 3 }), createWriteStream(draft, { mode: 0o600, flush: true }));
    rename(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** It throws as soon as the file proves damaged, which may be at its very end. */
export async function* readBackupFile(file: string): AsyncGenerator<Part> {
  if (!existsSync(file)) throw invalid(common.noFile({ path: file }));
  let count = -1;
  let isWhole = false;
  try {
    for await (const text of linesOf(file)) {
      const line = JSON.parse(text);
      if (count < 0 && line?.kind !== KIND) throw failed(messages.notBackup({ path: file }));
      if (count < 0 && line.format !== FORMAT) throw failed(messages.newer({ path: file }));
      isWhole = line.part === "end" && line.parts === count;
      if (count++ >= 0 && line.part !== "end") yield line;
    }
  } catch (error) {
    if (!(error instanceof SyntaxError || codeOf(error)?.startsWith("Z_"))) throw error;
    throw failed(
      messages.damaged({ path: file, problem: error instanceof SyntaxError ? messages.notJson() : messageOf(error) }),
    );
  }
  if (!isWhole) throw failed(messages.incomplete({ path: file }));
}

/** readline would read on ahead of a slow consumer, and take a Unicode line separator for a line's end. */
async function* linesOf(file: string): AsyncGenerator<string> {
  const text = createGunzip({ chunkSize: 1 << 18 }).setEncoding("utf8");
  // A failure reaches the loop below.
  pipeline(createReadStream(file), text).catch(() => undefined);
  let start = "";
  for await (const chunk of text as AsyncIterable<string>) {
    const [first, ...others] = chunk.split("\n");
    const lines = [start + first, ...others];
    start = lines.pop()!;
    yield* lines;
  }
}
