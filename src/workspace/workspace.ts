import type { Catalog } from "../library/catalog.js";
import type { NewRequest, NewTask, Task } from "../outcomes/task.js";
import type { Router } from "../route/routing.js";
import type { Environment } from "../settings/environment.js";
import type { Store } from "../store/store.js";

/** One library with its indexes and records: what every operation works on. */
export interface Workspace extends Environment {
  readonly catalog: Catalog;
  readonly router: Router;
  /** Who is acting: named on every change to the library. A server passes `{...workspace, actor}` for each caller. */
  readonly actor: string;
  /** Opens the database on first use, with every waiting record in it. Never call it inside a transaction. */
  store(): Promise<Store>;
  /** Notes that skills were loaded, or that none was. It returns at once; `close` sees that the note is kept. */
  noteRequest(request: NewRequest): void;
  /** Removes secrets, attributes tasks that name no skill, stores them all or none, and learns from them. */
  record(tasks: readonly NewTask[]): Promise<Task[]>;
  close(): Promise<void>;
}
