import { counted } from "../../../base/text.js";
import type { Listing } from "../../../library/list-skills.js";
import type { ModelStatus } from "../../../models/embedding-model.js";
import { library } from "../../../operations/library.js";
import { commandsFor } from "../derive.js";
import { table } from "../table.js";
import { warn } from "../terminal.js";

const PROBLEMS_SHOWN = 10;

export const libraryCommands = commandsFor(
  library,
  {
    list: { report: describeListing },
    index: {
      report: ({ skills, unreadable }) =>
        `Indexed ${skills} skills.${unreadable > 0 ? ` ${unreadable} could not be loaded; \`repertoire doctor\` says why.` : ""}`,
    },
    "model/pull": { report: describeModel },
    "model/status": { report: describeModel },
  },
  { model: "fetch or inspect the embedding model" },
);

async function describeListing({ skills, diagnostics }: Listing): Promise<string> {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  for (const { path, message } of errors.slice(0, PROBLEMS_SHOWN)) warn(`${path}: ${message}`);
  const unshown = diagnostics.length - Math.min(errors.length, PROBLEMS_SHOWN);
  if (unshown > 0) warn(`\`repertoire doctor\` shows ${counted(unshown, "further problem")}.`);
  if (skills.length === 0) return "No skills found. Name a folder with --skills, or write one with `repertoire new`.";
  const rows = skills.map(({ name, description, manualOnly, resident }) => ({
    skill: name,
    mode: manualOnly ? "manual" : resident ? "resident" : "",
    description,
  }));
  return table(rows);
}

function describeModel({ kind, name, folder, ready, downloadMegabytes }: ModelStatus): string {
  if (kind === "none") return "The embedder setting is none: routing goes by keywords alone.";
  if (kind === "service") return `${name} is reached as a service.`;
  if (ready) return `${name} is ready, in ${folder}.`;
  const size = downloadMegabytes ? ` (${downloadMegabytes} MB)` : "";
  return `${name} is not here yet, so routing goes by keywords. \`repertoire model pull\` fetches it${size}.`;
}
