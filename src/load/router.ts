import { invalid, textOf } from "../base/errors.js";
import { lazy } from "../base/lazy.js";
import { Mutex } from "../base/mutex.js";
import type { Environment } from "../base/settings/environment.js";
import type { Catalog, SkillProfile, Snapshot } from "../library/catalog.js";
import { withDependencies } from "../library/dependencies.js";
import type { DescribedTool } from "../library/tool-snapshot.js";
import type { Judged } from "./choose.js";
import { ExperienceReader } from "./feedback/experience.js";
import { residentsOf } from "./feedback/promotion.js";
import { stackOf } from "./intent/project.js";
import { Bm25 } from "./keywords/bm25.js";
import { keywordIndexFor } from "./keywords/keyword-index.js";
import { messages } from "./messages.js";
import { modelHint } from "./model-hint.js";
import type { Indexes } from "./recall.js";
import { route } from "./route.js";
import type { Candidate, RouteOptions, Router, Routing, SkillReference } from "./routing.js";
import { likeliest, standingOffers } from "./standing-offers.js";
import { VectorIndex } from "./vectors/vector-index.js";

const CANDIDATES = 10;
const TOOL_LISTS_KEPT = 8;
/** After an embedder has failed, requests go by keywords for this long, so that each does not wait for it in turn. */
const REST_MS = 15_000;

export function openRouter(
  environment: Environment,
  catalog: Pick<Catalog, "current">,
  experiences: Pick<ExperienceReader, "current"> = new ExperienceReader(environment),
): Router {
  const { settings } = environment;
  const vectorIndex = new VectorIndex(environment);
  const stack = lazy(() => stackOf(environment.project));
  const hint = modelHint(environment);
  const toolRouters = new Map<string, Router>();
  let bm25: Bm25 | undefined;
  const updates = new Mutex();
  let restUntil = 0;

  /** One update at a time, so that requests that arrive together do not each build the index. */
  async function keywordsFor(snapshot: Snapshot): Promise<Bm25> {
    if (bm25?.index.fingerprint === snapshot.fingerprint) return bm25;
    return updates.run(async () => {
      const index = await keywordIndexFor(environment, snapshot, bm25?.index);
      if (bm25?.index !== index) bm25 = new Bm25(index);
      return bm25;
    });
  }

  /** Adds vectors if there are any. Where the embedder fails, only a caller who waits for the whole index gets the error. */
  async function routeLocally(known: Indexes, request: string, options: RouteOptions): Promise<[Indexes, Judged[]]> {
    const { snapshot, experience } = known;
    const plain = options.feedback === false ? { ...known, experience: undefined } : known;
    const wantsVectors = options.channel !== "keywords" && snapshot.size > 0 && request.trim() !== "";
    if (wantsVectors && vectorIndex.hasModel && (options.wait || performance.now() >= restUntil)) {
      try {
        const vectors = await (options.wait
          ? vectorIndex.complete(snapshot, experience)
          : vectorIndex.ready(snapshot, experience));
        const indexes = { ...plain, vectors };
        return [indexes, await route(indexes, request, options)];
      } catch (error) {
        if (options.wait) throw error;
        restUntil = performance.now() + REST_MS;
        environment.notice(messages.byKeywords({ cause: textOf(error) }));
      }
    }
    const judged = await route(plain, request, options);
    if (wantsVectors && !vectorIndex.hasModel) hint(!judged[0]?.chosen);
    return [plain, judged];
  }

  async function indexesFor({ wait, inProject = settings.skills.length === 0 }: RouteOptions): Promise<Indexes> {
    const snapshot = await catalog.current();
    const project = { folder: environment.project, stack: inProject ? stack() : new Set<string>() };
    return {
      settings,
      snapshot,
      project,
      bm25: await keywordsFor(snapshot),
      experience: await experiences.current(wait),
    };
  }

  async function routeRequest(request: string, options: RouteOptions = {}): Promise<Routing> {
    checkRequest(request, options, settings.maxRequestCharacters);
    const known = await indexesFor(options);
    const { snapshot, experience } = known;
    const [indexes, local] = await routeLocally(known, request, options);
    const judged =
      (options.rerank ?? settings.rerank) && request.trim() && snapshot.size > 0
        ? await (await import("./model-decision.js")).decideWithModel(environment, indexes, { request, options, local })
        : local;
    return routingOf(snapshot, judged, residentsOf(environment, snapshot, experience), options.explain ?? false);
  }

  return {
    route: routeRequest,
    async standingOffers() {
      const indexes = await indexesFor({ inProject: true });
      return standingOffers(environment, indexes).map((position) => reference(indexes.snapshot.at(position)));
    },
    async likeliest(count) {
      const indexes = await indexesFor({ inProject: true });
      return likeliest(environment, indexes, count).map((position) => reference(indexes.snapshot.at(position)));
    },
    async rankTools(request, tools) {
      const described = tools.map(({ name, description }) => ({ name, description }));
      const key = JSON.stringify(described);
      const router = toolRouters.get(key) ?? openToolRouter(environment, described);
      toolRouters.delete(key);
      toolRouters.set(key, router);
      for (const [oldKey, old] of [...toolRouters].slice(0, -TOOL_LISTS_KEPT)) {
        toolRouters.delete(oldKey);
        await old.close();
      }
      const text = request.slice(0, settings.maxRequestCharacters);
      return (await router.route(text, { rerank: false, inProject: false })).candidates.map(({ name }) => name);
    },
    async index() {
      const snapshot = await catalog.current();
      await keywordsFor(snapshot);
      await vectorIndex.complete(snapshot, await experiences.current(true));
    },
    async close() {
      await updates.finished();
      await Promise.all([vectorIndex, ...toolRouters.values()].map((each) => each.close()));
    },
  };
}

function openToolRouter(environment: Environment, tools: readonly DescribedTool[]): Router {
  // Tools are in no folder, so no background process could embed them.
  const settings = { ...environment.settings, residents: [], embedAtOnceCharacters: Number.POSITIVE_INFINITY };
  const own = { ...environment, settings };
  const current = lazy(async () => (await import("../library/tool-snapshot.js")).toolSnapshot(own, tools));
  return openRouter(own, { current }, { current: async () => undefined });
}

function checkRequest(request: string, { k = 1 }: RouteOptions, limit: number): void {
  if (typeof request !== "string") throw invalid(messages.notText());
  if (!Number.isInteger(k) || k < 1) throw invalid(messages.badK({ k: String(k) }));
  if (request.length > limit) throw invalid(messages.tooLong({ limit, setting: "maxRequestCharacters" }));
}

const reference = ({ name, key, path }: SkillProfile): SkillReference => ({ name, key, path });

function routingOf(
  snapshot: Snapshot,
  judged: readonly Judged[],
  residents: readonly number[],
  explain: boolean,
): Routing {
  const candidate = ({ position, score, sure, verdict, explain: evidence }: Judged): Candidate => ({
    ...reference(snapshot.at(position)),
    score: Math.round(score * 10_000) / 10_000,
    sure,
    ...(explain ? { why: Object.assign(evidence(), { verdict }) } : {}),
  });
  const chosen = judged.filter(({ chosen }) => chosen);
  const loaded = [...chosen.map(({ position }) => position), ...residents].map(snapshot.at);
  return {
    skills: chosen.map(candidate),
    candidates: judged.slice(0, CANDIDATES).map(candidate),
    residents: residents.map((position) => reference(snapshot.at(position))),
    dependencies: withDependencies(snapshot, loaded)
      .skills.filter((profile) => !loaded.includes(profile))
      .map(reference),
  };
}
