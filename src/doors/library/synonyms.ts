import type { AddedSynonyms } from "../../evolve/synonyms/add-synonyms.js";
import type { SynonymSuggestion } from "../../evolve/synonyms/suggest-synonyms.js";
import { perform } from "../../operations/operation.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/synonyms/operations.js")> =>
  import("../../operations/synonyms/operations.js");

export interface SynonymsApi {
  /** Real requests that missed their skill, with synonyms that would find it. Default: for every skill. */
  suggestSynonyms(skill?: string): Promise<readonly SynonymSuggestion[]>;
  /** Writes synonyms into a skill, as a change that `rollback` undoes. */
  addSynonyms(skill: string, synonyms: readonly string[]): Promise<AddedSynonyms>;
}

export function synonymsApi(workspace: Workspace): SynonymsApi {
  return {
    suggestSynonyms: async (skill) => (await perform(workspace, (await operations()).suggest, { skill })).suggestions,
    addSynonyms: async (skill, synonyms) =>
      perform(workspace, (await operations()).add, { skill, synonyms: [...synonyms] }),
  };
}
