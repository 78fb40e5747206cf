import type { Command } from "commander";
import { RepertoireError } from "../../../base/errors.js";
import type { AddedSynonyms } from "../../../evolve/synonyms/add-synonyms.js";
import type { SynonymSuggestion } from "../../../evolve/synonyms/suggest-synonyms.js";
import { perform } from "../../../operations/operation.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { respond } from "../action.js";
import { collect } from "../program.js";

interface Options {
  readonly accept?: boolean;
  readonly add?: string[];
}

interface Report {
  readonly suggestions: readonly SynonymSuggestion[];
  readonly added: readonly AddedSynonyms[];
}

const REQUESTS_SHOWN = 5;

export function synonymCommands(program: Command): void {
  program
    .command("synonyms [skill]")
    .summary("suggest synonyms from requests that missed their skill")
    .description("show requests that missed their skill, and synonyms that would find it")
    .option("--accept", "write the proposed synonyms into the skills")
    .option("--add <phrase>", "write this synonym into the skill (repeatable)", collect)
    .action((skill: string | undefined, options: Options, command: Command) =>
      respond(command, (workspace) => reviewSynonyms(workspace, skill, options), describeReport),
    );
}

async function reviewSynonyms(workspace: Workspace, skill: string | undefined, options: Options): Promise<Report> {
  if (options.add && !skill) throw new RepertoireError("invalid", "Name the skill that --add is for.");
  const { add, suggest } = await import("../../../operations/synonyms/operations.js");
  const { suggestions } =
    options.add && !options.accept ? { suggestions: [] } : await perform(workspace, suggest, { skill });
  const wanted = [...(options.accept ? suggestions : []), { skill: skill ?? "", synonyms: options.add ?? [] }];
  const added: AddedSynonyms[] = [];
  for (const each of wanted.filter(({ synonyms }) => synonyms.length > 0)) {
    added.push(await perform(workspace, add, { skill: each.skill, synonyms: [...each.synonyms] }));
  }
  if (added.some(({ registered }) => !registered)) process.exitCode = 1;
  return { suggestions, added };
}

function describeReport({ suggestions, added }: Report): string {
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
