import { noteChoices } from "../../records/choices.js";
import type { Choices } from "../../records/task.js";
import type { Workspace } from "../../workspace/workspace.js";

export interface Search {
  /** Of its logged request. */
  readonly id: string;
  readonly request: string;
  /** The keys of the skills that it named: those offered for the request, and the others. */
  readonly offered: readonly string[];
  readonly others: readonly string[];
}

/** Ties a load to the search before it, so that routing can learn. Over HTTP it lasts for one call. */
export class Connection {
  readonly #workspace: Workspace;
  #search: Search | undefined;
  #taken: string[] = [];

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
  }

  get hasSearched(): boolean {
    return this.#search !== undefined;
  }

  /** The offers of the search before that are still open were passed over. */
  noteSearch(search: Search): void {
    if (this.#taken.length === 0) this.#record();
    this.#search = search;
    this.#taken = [];
  }

  /** `own` stands in where the latest search did not name the skill. */
  noteLoad(key: string, own?: Pick<Search, "id" | "request">): void {
    const { offered = [], others = [] } = this.#search ?? {};
    if ([...offered, ...others].includes(key)) {
      this.#taken.push(key);
      this.#record();
    } else if (own) this.#keep(own, { [key]: "taken" });
  }

  #record(): void {
    const choices = [
      ...(this.#search?.offered ?? []).map((key) => [key, "passed"]),
      ...this.#taken.map((key) => [key, "taken"]),
    ];
    if (choices.length > 0) this.#keep(this.#search!, Object.fromEntries(choices));
  }

  #keep({ id, request }: Pick<Search, "id" | "request">, choices: Choices): void {
    noteChoices(this.#workspace, { id, task: request, choices, source: "mcp" });
  }
}
