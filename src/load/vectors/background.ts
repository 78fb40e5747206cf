import { rmSync, utimesSync } from "node:fs";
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

  constructor(file: string, token: string = newId()) {
    this.file = file;
    this.token = token;
  }

  get isTaken(): boolean {
    return Date.now() - (statIfPresent(this.file)?.mtimeMs ?? 0) < LAPSES_AFTER_MS;
  }

  /** Takes it from whoever holds it. */
  take(): void {
    writeAtomically(this.file, this.token, { durable: false });
  }

  /** False once another has taken it, or the home is gone. */
  renew(): boolean {
    if (readBytesIfPresent(this.file)?.toString() !== this.token) return false;
    utimesSync(this.file, new Date(), new Date());
    return true;
  }

  release(): void {
    if (this.renew()) rmSync(this.file, { force: true });
  }
}

/** Starts a process that embeds the library and then ends. It outlives a one-shot command. */
export function embedInBackground({ home, cwd, settings, variables, notice }: Environment, claim: Claim): void {
  claim.take();
  const job: BackgroundJob = { home, cwd, settings, claimFile: claim.file, token: claim.token };
  startInBackground(
    [packagePath("dist", "embed.js")],
    { cwd: packagePath(), env: { ...variables, [JOB_VARIABLE]: JSON.stringify(job) } },
    ({ message }) => notice(messages.backgroundFailed({ cause: message })),
  );
}
