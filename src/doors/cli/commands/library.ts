import { sentences } from "../../../base/messages/catalogue.js";
import type { Text } from "../../../base/messages/message.js";
import type { Worded } from "../../../base/messages/worded.js";
import type { Listing } from "../../../library/list-skills.js";
import { messages as embedding } from "../../../models/embedding-messages.js";
import type { ModelStatus } from "../../../models/embedding-model.js";
import { library } from "../../../operations/library.js";
import { commandsFor } from "../derive.js";
import { labelled } from "../language.js";
import { table } from "../table.js";
import { warn } from "../terminal.js";
import { messages } from "./library-messages.js";

const PROBLEMS_SHOWN = 10;

export const libraryCommands = commandsFor(
  library,
  {
    list: { report: describeListing },
    index: {
      report: ({ skills, unreadable }) =>
        sentences(messages.indexed({ count: skills }), unreadable > 0 && messages.unreadable({ count: unreadable })),
    },
    "model/pull": { report: describeModel },
    "model/status": { report: describeModel },
  },
  { model: "fetch or inspect the embedding model" },
);

async function describeListing({ skills, diagnostics }: Worded<Listing>): Promise<Text> {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  for (const { path, message } of errors.slice(0, PROBLEMS_SHOWN)) warn(labelled(path, message));
  const unshown = diagnostics.length - Math.min(errors.length, PROBLEMS_SHOWN);
  if (unshown > 0) warn(messages.furtherProblems({ count: unshown }));
  if (skills.length === 0) return messages.noSkills();
  const rows = skills.map(({ name, description, manualOnly, resident }) => ({
    skill: name,
    mode: manualOnly ? "manual" : resident ? "resident" : "",
    description,
  }));
  return table(rows);
}

function describeModel({ kind, name, folder, ready, lacksRuntime, downloadMegabytes }: ModelStatus): Text {
  if (kind === "none") return messages.noEmbedder();
  if (kind === "service") return messages.modelService({ name });
  if (ready) return messages.modelReady({ name, path: folder });
  if (lacksRuntime) return embedding.noRuntime({ megabytes: downloadMegabytes });
  const size = downloadMegabytes ? messages.size({ megabytes: downloadMegabytes }) : "";
  return messages.modelAbsent({ name, size });
}
