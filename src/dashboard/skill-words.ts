import { setImmediate as yieldToOthers } from "node:timers/promises";
import { batchesOf } from "../base/collections.js";
import type { SkillProfile, Snapshot } from "../library/catalog.js";
import { readBody } from "../library/read-skill.js";
import { isUnspaced, normalized, SPACED, UNSPACED } from "../load/keywords/terms.js";
import { titleOf } from "../skill/title.js";

/** A skill's words, in the order in which a match counts. */
type SkillWords = readonly [name: string, title: string, head: string, body: string];

const WORDS = new RegExp(`[${SPACED}]+[+#]*|[${UNSPACED}]+`, "g");
/** Reading a large library takes seconds, in which the server must go on routing. */
const READ_AT_ONCE = 20;

/** Words and unspaced stretches, whatever their case or width, in simplified characters. */
export const wordsIn = (text: string): string[] => [...new Set(normalized(text).toLowerCase().match(WORDS))];

const joined = (...texts: readonly string[]): string => ` ${wordsIn(texts.join(" ")).join(" ")}`;

const IN_BODY = 3;

/**
 * The first part of a skill that has the word, or -1. Any piece of a word will do, but in the body only its start: a
 * long text holds "git" or "test" by chance.
 */
export function placeOf(word: string, skill: SkillWords): number {
  return skill.findIndex((part, place) => part.includes(place === IN_BODY && !isUnspaced(word) ? ` ${word}` : word));
}

function readWords(profile: SkillProfile): SkillWords {
  const { name, description, triggers, synonyms } = profile;
  const body = readBody(profile);
  return [joined(name), joined(titleOf(body)), joined(description, ...triggers, ...synonyms), joined(body)];
}

const bySnapshot = new WeakMap<Snapshot, Promise<SkillWords[]>>();
/** The last library's, by name and content, so that an edit costs one file. */
let known = new Map<string, SkillWords>();

/** By position. */
export function wordsOfSkills(snapshot: Snapshot): Promise<SkillWords[]> {
  const words = bySnapshot.get(snapshot) ?? readAll(snapshot);
  bySnapshot.set(snapshot, words);
  return words;
}

async function readAll(snapshot: Snapshot): Promise<SkillWords[]> {
  const read = new Map<string, SkillWords>();
  for (const profiles of batchesOf(snapshot.all(), READ_AT_ONCE)) {
    for (const profile of profiles) {
      const id = `${profile.name} ${profile.contentHash}`;
      read.set(id, known.get(id) ?? readWords(profile));
    }
    await yieldToOthers();
  }
  known = read;
  return [...read.values()];
}
