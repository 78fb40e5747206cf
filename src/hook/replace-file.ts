import { renameSync, writeFileSync } from "node:fs";

/** Like `writeAtomically`, whose library takes longer to load than a hook may. The file is private to its user. */
export function replaceFile(path: string, text: string): void {
  const part = `${path}.${process.pid}.part`;
  writeFileSync(part, text, { mode: 0o600 });
  renameSync(part, path);
}
