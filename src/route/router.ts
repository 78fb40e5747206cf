import type { Catalog, SkillProfile, Snapshot } from "../library/catalog.js";
import { withDependencies } from "../library/dependencies.js";
import type { Environment } from "../settings/environment.js";
import { RepertoireError } from "../support/errors.js";
import { choose, type Judged, required } from "./choose.js";
import { isGoingOn } from "./intent/going-on.js";
import { namedSkills } from "./intent/named-skills.js";
import { Bm25 } from "./keywords/bm25.js";
import { keywordIndexFor } from "./keywords/keyword-index.js";
import { rank } from "./rank.js";
import type { Candidate, RouteOptions, Router, Routing, SkillReference } from "./routing.js";

const CANDIDATES = 10;

export function openRouter(environment: Environment, catalog: Catalog): Router {
  const { settings } = environment;
  let bm25: Bm25 | undefined;
  let turn: Promise<unknown> = Promise.resolve();

  /** One update at a time, so that requests that arrive together do not each build the index. */
  async function keywordsFor(snapshot: Snapshot): Promise<Bm25> {
    if (bm25?.index.fingerprint === snapshot.fingerprint) return bm25;
    const updated = turn.then(async () => {
      const index = await keywordIndexFor(environment, snapshot, bm25?.index);
      if (bm25?.index !== index) bm25 = new Bm25(index);
      return bm25;
    });
    turn = updated.catch(() => undefined);
    return updated;
  }

  async function route(request: string, options: RouteOptions = {}): Promise<Routing> {
    checkRequest(request, options, settings.maxRequestCharacters);
    const snapshot = await catalog.current();
    const goingOn = isGoingOn(request);
    const named = namedSkills(snapshot, request);
    const invoked = named.filter(({ profile, outright }) => outright || profile.manualOnly);
    const active = goingOn ? (options.active ?? []).flatMap((name) => snapshot.find(name) ?? []) : [];
    const first = [
      ...invoked.map(({ profile }) => required(profile.position, "name", "chosen: the request names it")),
      ...active.map(({ position }) =>
        required(position, "active", "chosen: it is in use, and the request says to go on"),
      ),
    ];
    const earlier = active.length === 0 ? options.recent?.findLast((turn) => !isGoingOn(turn)) : undefined;
    const ranked = rank(snapshot, await keywordsFor(snapshot), {
      text: goingOn ? (earlier ?? "") : request,
      stage: options.stage,
      mentioned: named.map(({ profile }) => profile.position),
    });
    const judged = choose(first, ranked, options.k ?? Math.max(settings.k, first.length), settings.minConfidence);
    return routingOf(snapshot, judged, options.explain ?? false);
  }

  return {
    route,
    index: async () => void (await keywordsFor(await catalog.current())),
    close: async () => void (await turn),
  };
}

function checkRequest(request: string, { k = 1 }: RouteOptions, maxCharacters: number): void {
  if (typeof request !== "string") throw new RepertoireError("invalid", "The request must be a string.");
  if (!Number.isInteger(k) || k < 1)
    throw new RepertoireError("invalid", `k must be a whole number from 1 up, not ${k}.`);
  if (request.length > maxCharacters) {
    const limit = `${maxCharacters} characters (the maxRequestCharacters setting)`;
    throw new RepertoireError("invalid", `The request is over ${limit}.`);
  }
}

function routingOf(snapshot: Snapshot, judged: readonly Judged[], explain: boolean): Routing {
  const reference = ({ name, path }: SkillProfile): SkillReference => ({ name, path });
  const candidate = ({ position, score, channels, matched, verdict }: Judged): Candidate => ({
    ...reference(snapshot.at(position)),
    score: Math.round(score * 10_000) / 10_000,
    ...(explain ? { why: { channels, matched: matched(), verdict } } : {}),
  });
  const chosen = judged.filter(({ chosen }) => chosen);
  const loaded = [...chosen.map(({ position }) => position), ...snapshot.residents].map(snapshot.at);
  return {
    skills: chosen.map(candidate),
    candidates: judged.slice(0, CANDIDATES).map(candidate),
    residents: snapshot.residents.map((position) => reference(snapshot.at(position))),
    dependencies: withDependencies(snapshot, loaded)
      .skills.filter((profile) => !loaded.includes(profile))
      .map(reference),
  };
}
