import { z } from "zod";
import { defineOperation } from "../operation.js";
import { modelStatus, pullEmbeddingModel } from "./embedding-model.js";

const status = defineOperation({
  name: "model/status",
  summary: "Say which embedding model routing uses, and whether it is ready.",
  role: "admin",
  input: z.object({}),
  run: async (workspace) => modelStatus(workspace),
});

const pull = defineOperation({
  name: "model/pull",
  summary: "Fetch an embedding model from the hub.",
  role: "local",
  input: z.object({ name: z.string().optional().describe("A hub name. Default: the `embedder` setting.") }),
  run: (workspace, { name }) => pullEmbeddingModel(workspace, name),
});

export const modelOperations = [status, pull];
