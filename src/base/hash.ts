/** Loaded on first use: a command that finds its caches fresh never pays for it. */
function crypto(): typeof import("node:crypto") {
  return process.getBuiltinModule("node:crypto");
}

export function sha256(content: string | Uint8Array): string {
  return crypto().createHash("sha256").update(content).digest("hex");
}

/** 16 hex digits that stand for the content: short enough to show, long enough never to clash in one library. */
export function contentHash(content: string | Uint8Array): string {
  return sha256(content).slice(0, 16);
}

/** An id that sorts by time of creation. It is unique, not secret. */
export function newId(): string {
  const random = Math.floor(Math.random() * 36 ** 10).toString(36);
  return Date.now().toString(36) + random.padStart(10, "0");
}
