import type { Environment } from "../base/settings/environment.js";
import type { Store, Tables } from "../base/store/store.js";
import type { Catalog } from "../library/catalog.js";
import type { NewRequest, NewTask, Task } from "./task.js";

/** The part of a workspace that keeps records. */
export interface Recorder extends Environment {
  readonly catalog: Catalog;
  /** On a server, the token of the caller. */
  readonly token?: Pick<Tables["tokens"], "name" | "role">;
  /** Opens the database on first use, with every waiting record in it. Never call it inside a transaction. */
  store(): Promise<Store>;
  /** Notes that skills were loaded, or that none was. It returns at once; `close` sees that the note is kept. */
  noteRequest(request: NewRequest): void;
  /** Removes secrets, attributes tasks that name no skill, stores them all or none, and learns from them. */
  record(tasks: readonly NewTask[]): Promise<Task[]>;
}

/** On a server each token's holder has ids of their own, so that nobody replaces another's record. */
export function ownId({ token }: Pick<Recorder, "token">, id: string): string {
  return token ? `${token.name.replace(/[%/]/g, encodeURIComponent)}/${id}` : id;
}
