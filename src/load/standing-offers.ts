import { join } from "node:path";
import { readCacheFile, writeCacheFile } from "../base/cache-file.js";
import type { Environment } from "../base/settings/environment.js";
import { keepsFailing } from "./feedback/experience.js";
import { experienceFolder } from "./feedback/notes.js";
import { residentsOf } from "./feedback/promotion.js";
import { separatePasted } from "./intent/pasted.js";
import { stackFit } from "./intent/project.js";
import { fitted } from "./model/fitted.js";
import { GENERAL, traitsAt, workOf } from "./model/stages.js";
import type { Indexes } from "./recall.js";

/** The mix of stages follows about this many of the user's latest substantial requests. */
const MEMORY = 60;
/** Only the end of a long import can matter. */
const MOST_COUNTED = 1_000;
/** A skill that would serve less than this share of the work is not worth its line in every conversation. */
const LEAST_SHARE = 0.02;
/** Uses are counted as if there had been this many others, so that a first day's do not outweigh the kind of work. */
const UNSEEN_USES = 30;
/** So few uses of a skill make no habit. */
const STRAY_USES = 2;

const mixFile = (home: string): string => join(experienceFolder(home), "stages");

/** The share of the user's work that is of each stage. It starts as that of published conversations. */
const mixOf = (home: string): readonly number[] => readCacheFile<number[]>(mixFile(home))?.header ?? fitted.stageShares;

/** Moves the user's mix of stages towards these tasks. */
export function countWork({ home, notice }: Environment, tasks: readonly { readonly task: string }[]): void {
  if (tasks.length === 0) return;
  let mix = mixOf(home);
  for (const { task } of tasks.slice(-MOST_COUNTED)) {
    const { stages, substantial } = workOf(separatePasted(task));
    mix = mix.map((share, stage) => share + (substantial / MEMORY) * (stages[stage]! - share));
  }
  writeCacheFile(mixFile(home), { header: mix, sections: [] }, notice);
}

/**
 * A skill serves this much of a stage's work for each unit of its squared fit. One of two stages, as "fix failing
 * tests", serves only a part of each. Plain loops, as this runs for every skill at a conversation's start.
 */
function reachOf(traits: Uint8Array): number {
  let breadth = 0;
  for (let stage = 0; stage < GENERAL; stage++) breadth += traits[stage]! ** 2;
  return traits[GENERAL]! / 255 / Math.max(255 ** 2, breadth);
}

function shareServed(traits: Uint8Array, work: readonly number[]): number {
  let share = 0;
  for (let stage = 0; stage < GENERAL; stage++) share += work[stage]! * traits[stage]! ** 2;
  return share * reachOf(traits);
}

/** The share of the user's work that each skill would serve. It follows `work`, which the caller may lower. */
function sharesOf(
  { home, settings }: Environment,
  { snapshot, bm25, experience }: Indexes,
  ignoredUses: number,
): { work: number[]; shareOf(position: number): number } {
  const keys = snapshot.keys();
  const allUses = (experience?.skills ?? []).reduce((sum, { uses }) => sum + uses, UNSEEN_USES);
  const work = [...(settings.feedback ? mixOf(home) : fitted.stageShares)];
  const shareOf = (position: number): number =>
    shareServed(traitsAt(bm25.index.traits, position), work) +
    Math.max(0, (experience?.recordOf(keys[position]!)?.uses ?? 0) - ignoredUses) / allUses;
  return { work, shareOf };
}

/** The skills that the user's work is likeliest to need, whatever the request. Those for another stack come last. */
export function likeliest(environment: Environment, indexes: Indexes, count: number): number[] {
  const { snapshot, project } = indexes;
  const { shareOf } = sharesOf(environment, indexes, 0);
  return snapshot
    .keys()
    .map((key, position) => ({ position, fits: stackFit(key, project.stack) >= 0, share: shareOf(position) }))
    .filter(({ position }) => !snapshot.manualOnly.has(position))
    .sort((one, other) => Number(other.fits) - Number(one.fits) || other.share - one.share)
    .slice(0, count)
    .map(({ position }) => position);
}

/** Takes, one after another, the skill that serves most of the work that those before it leave. */
export function standingOffers(environment: Environment, indexes: Indexes): number[] {
  const { settings } = environment;
  const { snapshot, bm25, experience, project } = indexes;
  const residents = residentsOf(environment, snapshot, experience);
  const keys = snapshot.keys();
  const { work: unserved, shareOf } = sharesOf(environment, indexes, STRAY_USES);
  // Shares only fall, so a skill that is under the least now stays so.
  const eligible = [...keys.keys()].filter(
    (position) =>
      shareOf(position) > LEAST_SHARE &&
      !(snapshot.manualOnly.has(position) || snapshot.scoped.has(position) || residents.includes(position)) &&
      !keepsFailing(experience?.recordOf(keys[position]!)) &&
      stackFit(keys[position]!, project.stack) >= 0,
  );

  const offers: number[] = [];
  while (offers.length < settings.standingOffers) {
    let best = { position: -1, share: LEAST_SHARE };
    for (const position of eligible) {
      const share = offers.includes(position) ? 0 : shareOf(position);
      if (share > best.share) best = { position, share };
    }
    if (best.position < 0) break;
    offers.push(best.position);
    const traits = traitsAt(bm25.index.traits, best.position);
    for (const stage of unserved.keys()) unserved[stage]! *= 1 - traits[stage]! ** 2 * reachOf(traits);
  }
  return offers;
}
