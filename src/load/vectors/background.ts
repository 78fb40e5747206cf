import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { tryOr } from "../../base/errors.js";
import { readBytesIfPresent, statIfPresent, writeAtomically } from "../../base/files.js";
import { newId } from "../../base/hash.js";
import { packagePath } from "../../base/package-files.js";
import { startInBackground } from "../../base/processes.js";
import type { Environment } from "../../base/settings/environment.js";
import { messages } from "../messages.js";

/** The variable in which a background process gets its `BackgroundJob`, as JSON. */
export const JOB_VARIABLE = "REPERTOIRE_EMBEDDING_JOB";

export interface BackgroundJob extends Pick<Environment, "home" | "cwd" | "settings"> {
  readonly claimFile: string;
  readonly token: string;
}

const LAPSES_AFTER_MS = 20_000;

/** Says who is embedding a library, so that only one process does. It lapses unless it is renewed. */
export class Claim {
  readonly file: string;
  readonly token: string;
  /** A claim that cannot be written, as in a read-only home, binds only its holder. */
  #unwritten: "held" | "released" | undefined;

  constructor(file: string, token: string = newId()) {
    this.file = file;
    this.token = token;
  }

  get isTaken(): boolean {
    return Date.now() - (statIfPresent(this.file)?.mtimeMs ?? 0) < LAPSES_AFTER_MS;
  }

  /** Takes it from whoever holds it. Returns whether other processes can see that. */
  take(): boolean {
    try {
      writeAtomically(this.file, this.token, { durable: false });
      return true;
    } catch {
      this.#unwritten = "held";
      return false;
    }
  }

  /** False once another has taken it, or the home is gone. */
  renew(): boolean {
    if (this.#unwritten) return this.#unwritten === "held";
    if (readBytesIfPresent(this.file)?.toString() !== this.token) return false;
    utimesSync(this.file, new Date(), new Date());
    return true;
  }

  release(): void {
    if (this.#unwritten) this.#unwritten = "released";
    else if (this.renew()) rmSync(this.file, { force: true });
  }
}

/**
 * Starts a process that embeds the library and then ends. It outlives a one-shot command.
 * False if there is no such program, as in a bundled app, or no place for what it would make.
 */
export function embedInBackground({ home, cwd, settings, variables, notice }: Environment, claim: Claim): boolean {
  const top = tryOr(packagePath, undefined);
  if (!top || !claim.take()) return false;
  const job: BackgroundJob = { home, cwd, settings, claimFile: claim.file, token: claim.token };
  startInBackground(
    [join(top, "dist", "embed.js")],
    { cwd: top, env: { ...variables, [JOB_VARIABLE]: JSON.stringify(job) } },
    ({ message }) => notice(messages.backgroundFailed({ cause: message })),
  );
  return true;
}
