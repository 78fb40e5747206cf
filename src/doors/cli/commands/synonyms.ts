import { RepertoireError } from "../../../base/errors.js";
import type { AddedSynonyms, SynonymSuggestion } from "../../../evolve/synonyms/synonyms.js";
import { perform } from "../../../operations/operation.js";
import { synonyms as feature } from "../../../operations/synonyms.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { commandsFor } from "../derive.js";
import { collect } from "../program.js";

interface Options {
  readonly skill?: string;
  readonly accept?: boolean;
  readonly add?: string[];
}

interface Report {
  readonly suggestions: SynonymSuggestion[];
  readonly added?: readonly AddedSynonyms[];
}

const REQUESTS_SHOWN = 5;

export const synonymCommands = commandsFor(feature, {
  synonyms: {
    extend: (command) =>
      command
        .option("--accept", "write the proposed synonyms into the skills")
        .option("--add <phrase>", "write this synonym into the skill (repeatable)", collect),
    run: suggestAndAdd,
    report: describeReport,
    failed: ({ added = [] }: Report) => added.some(({ registered }) => !registered),
  },
});

async function suggestAndAdd(workspace: Workspace, { skill, accept, add }: Options): Promise<Report> {
  if (add && !skill) throw new RepertoireError("invalid", "Name the skill that --add is for.");
  const { suggestions } = add && !accept ? { suggestions: [] } : await perform(workspace, feature.synonyms, { skill });
  const wanted = [...(accept ? suggestions : []), { skill: skill ?? "", synonyms: add ?? [] }];
  const added: AddedSynonyms[] = [];
  for (const each of wanted.filter(({ synonyms }) => synonyms.length > 0)) {
    added.push(await perform(workspace, feature["synonyms/add"], each));
  }
  return { suggestions, added };
}

function describeReport({ suggestions, added = [] }: Report): string {
  if (added.length > 0) {
    return added
      .map(({ skill, synonyms, registered, reason }) =>
        registered ? `${skill}: added ${synonyms.join(", ")}.` : `${skill}: not changed. ${reason}`,
      )
      .join("\n");
  }
  if (suggestions.length === 0) return "Every recorded request finds the skill that served it.";
  const described = suggestions.map(({ skill, missed, synonyms }) => {
    const requests = missed.slice(0, REQUESTS_SHOWN).map((request) => `  missed: ${request.replace(/\s+/g, " ")}`);
    return [skill, ...requests, `  proposed: ${synonyms.join(", ") || "nothing"}`].join("\n");
  });
  return `${described.join("\n\n")}\n\n--accept writes them, and \`repertoire rollback SKILL\` undoes that.`;
}
