import type { Router } from "../load/routing.js";
import type { Recorder } from "../records/recorder.js";

/** One library with its indexes and records: what every operation works on. */
export interface Workspace extends Recorder {
  readonly router: Router;
  /** Who is acting: named on every change to the library. A server passes `{...workspace, actor}` for each caller. */
  readonly actor: string;
  close(): Promise<void>;
}
