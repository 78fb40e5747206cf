import { type ModelStatus, modelStatus, pullEmbeddingModel } from "../../operations/models/embedding-model.js";
import type { Workspace } from "../../workspace/workspace.js";

export interface ModelsApi {
  /** Which embedding model routing uses, and whether it is ready. */
  modelStatus(): Promise<ModelStatus>;
  /** Fetches an embedding model by its hub name. Default: the `embedder` setting. */
  pullModel(name?: string): Promise<ModelStatus>;
}

export function modelsApi(workspace: Workspace): ModelsApi {
  return {
    modelStatus: async () => modelStatus(workspace),
    pullModel: (name) => pullEmbeddingModel(workspace, name),
  };
}
