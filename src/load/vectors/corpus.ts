import { join } from "node:path";
import { lazy } from "../../base/lazy.js";
import type { Message } from "../../base/messages/message.js";
import { redact } from "../../base/redact.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { readBody } from "../../library/read-skill.js";
import type { TextRole } from "../../models/embedder.js";
import { purposeOf } from "../../skill/purpose.js";
import type { Experience } from "../feedback/experience.js";
import { experienceFolder } from "../feedback/notes.js";
import { gistOf } from "../intent/pasted.js";
import { phrasesOf } from "../keywords/triggers.js";
import { messages } from "../messages.js";

/** Things to embed. */
export interface Corpus {
  /** For progress. */
  readonly activity: Message;
  /** Changes whenever the keys do. */
  readonly fingerprint: string;
  /** Holds one store for each model. */
  readonly folder: string;
  readonly role: TextRole;
  /** Rows that the store keeps beyond those in use. */
  readonly spare: number;
  /** One for each item, standing for its content. */
  keys(): readonly string[];
  /** The items with the most uses are embedded first. */
  usesOf(index: number): number;
  textsOf(index: number): string[];
  /** About how many characters `textsOf` gives, without reading a file. */
  sizeOf(index: number): number;
}

const MOST_CHARACTERS = 600;
const FILLED_TO = 400;
const LEAST_BODY = 80;
const BODY_SCANNED = 6_000;

export const vectorsFolder = (home: string): string => join(home, "cache", "vectors");
export const requestVectorsFolder = (home: string): string => join(experienceFolder(home), "vectors");

export function skillCorpus(home: string, snapshot: Snapshot, experience?: Experience): Corpus {
  return {
    activity: messages.embeddingSkills(),
    fingerprint: snapshot.fingerprint,
    folder: vectorsFolder(home),
    role: "document",
    spare: 30_000,
    // A skill can take its name from its folder.
    keys: lazy(() => snapshot.contentHashes().map((hash, position) => hash + snapshot.keys()[position])),
    usesOf: (position) => experience?.recordOf(snapshot.keys()[position]!)?.uses ?? 0,
    textsOf: (position) => [redact(summaryOf(snapshot.at(position)))],
    sizeOf(position) {
      const { description, tokens } = snapshot.at(position);
      return Math.min(description.length + tokens * 3, MOST_CHARACTERS);
    },
  };
}

export function requestCorpus(home: string, experience: Experience): Corpus {
  return {
    activity: messages.embeddingRequests(),
    fingerprint: experience.fingerprint,
    folder: requestVectorsFolder(home),
    role: "query",
    spare: 0,
    keys: experience.keys,
    usesOf: () => 0,
    textsOf: (index) => [gistOf(experience.texts()[index]!)],
    sizeOf: (index) => experience.texts()[index]!.length,
  };
}

/** What a skill says of itself, and where that is brief, how its body begins. */
function summaryOf(profile: SkillProfile): string {
  const said = [purposeOf(profile).purpose, phrasesOf(profile).join(", ")].join(" ").trim().slice(0, MOST_CHARACTERS);
  const head = `${said} (${profile.name.replace(/[-_:]+/g, " ")})`;
  if (said.length >= FILLED_TO) return head;
  const prose = readBody(profile)
    .slice(0, BODY_SCANNED)
    .replace(/```[\s\S]*?(?:```|$)|<!--[\s\S]*?(?:-->|$)|\]\([^)]*\)|https?:\/\/\S+/g, " ")
    .replace(/(?:[\s#*`|>[\]]|--+)+/g, " ")
    .trim();
  // A body of a few words says less than its description, and would only blur it.
  return prose.length < LEAST_BODY ? head : `${head} ${prose.slice(0, FILLED_TO - said.length)}`;
}
