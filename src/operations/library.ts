import { lazyImport } from "../base/lazy-import.js";
import { listSkills } from "../library/list-skills.js";
import { modelStatus, pullEmbeddingModel } from "../models/embedding-model.js";
import { anyText, optional } from "./fields.js";
import { operation } from "./operation.js";

const { updateIndex } = lazyImport(() => import("../workspace/learn-routing.js"));

export const library = {
  list: operation({
    summary: "List the skills, and the files that could not be read.",
    role: "agent",
    run: listSkills,
  }),
  index: operation({
    summary: "Bring the whole index up to date, vectors included.",
    details: "Other calls do so by themselves.",
    role: "admin",
    run: updateIndex,
  }),
  "model/pull": operation({
    summary: "Fetch the embedding model and its runtime, once.",
    details: "HF_ENDPOINT names a mirror, HTTPS_PROXY a proxy. The runtime comes from npm's registry.",
    role: "local",
    input: { name: optional(anyText, "A name on the hub. Default: the `embedder` setting.") },
    command: "model pull [name]",
    method: "pullModel(name)",
    run: (workspace, { name }) => pullEmbeddingModel(workspace, name),
  }),
  "model/status": operation({
    summary: "Say which embedding model routing uses, and if it is ready.",
    role: "admin",
    method: "modelStatus",
    run: async (workspace) => modelStatus(workspace),
  }),
};
