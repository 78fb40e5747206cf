import type { Command } from "commander";
import { type ModelStatus, modelStatus, pullEmbeddingModel } from "../../../operations/models/embedding-model.js";
import { respond } from "../action.js";

export function modelCommands(program: Command): void {
  const model = program.command("model").description("fetch or inspect the embedding model");
  model
    .command("pull [name]")
    .description("fetch the embedding model, once (HF_ENDPOINT names a mirror)")
    .action((name: string | undefined, _options, command: Command) =>
      respond(command, (workspace) => pullEmbeddingModel(workspace, name), describeStatus),
    );
  model
    .command("status")
    .description("say which embedding model routing uses")
    .action((_options, command: Command) =>
      respond(command, async (workspace) => modelStatus(workspace), describeStatus),
    );
}

function describeStatus({ kind, name, folder, ready, downloadMegabytes }: ModelStatus): string {
  if (kind === "none") return "The embedder setting is none: routing goes by keywords alone.";
  if (kind === "service") return `${name} is reached as a service.`;
  if (ready) return `${name} is ready, in ${folder}.`;
  const size = downloadMegabytes ? ` (${downloadMegabytes} MB)` : "";
  return `${name} is not here yet, so routing goes by keywords. \`repertoire model pull\` fetches it${size}.`;
}
