import { invalid } from "../../../base/errors.js";
import type { Text } from "../../../base/messages/message.js";
import type { Worded } from "../../../base/messages/worded.js";
import type { AddedSynonyms, SynonymSuggestion } from "../../../evolve/synonyms/synonyms.js";
import { synonyms as feature } from "../../../operations/synonyms.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { commandsFor } from "../derive.js";
import { lines, say } from "../language.js";
import { perform } from "../perform.js";
import { collect } from "../program.js";
import { messages } from "./authoring-messages.js";

interface Options {
  readonly skill?: string;
  readonly accept?: boolean;
  readonly add?: string[];
}

interface Report {
  readonly suggestions: SynonymSuggestion[];
  readonly added?: readonly Worded<AddedSynonyms>[];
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
  if (add && !skill) throw invalid(messages.addNeedsSkill());
  const { suggestions } = add && !accept ? { suggestions: [] } : await perform(workspace, feature.synonyms, { skill });
  const wanted = [...(accept ? suggestions : []), { skill: skill ?? "", synonyms: add ?? [] }];
  const added: Worded<AddedSynonyms>[] = [];
  for (const each of wanted.filter(({ synonyms }) => synonyms.length > 0)) {
    added.push(await perform(workspace, feature["synonyms/add"], each));
  }
  return { suggestions, added };
}

function describeReport({ suggestions, added = [] }: Report): Text {
  if (added.length > 0) {
    return lines(
      ...added.map(({ skill, synonyms, registered, reason }) =>
        registered ? messages.synonymsAdded({ skill, synonyms }) : messages.notChanged({ skill, reason }),
      ),
    );
  }
  if (suggestions.length === 0) return messages.noSuggestions();
  const described = suggestions.map(({ skill, missed, synonyms }) => {
    const requests = missed
      .slice(0, REQUESTS_SHOWN)
      .map((request) => messages.missedRequest({ request: request.replace(/\s+/g, " ") }));
    return lines(
      skill,
      ...requests,
      messages.proposed({ synonyms: synonyms.length > 0 ? synonyms : messages.nothing() }),
    );
  });
  return [...described, say(messages.accepting())].join("\n\n");
}
