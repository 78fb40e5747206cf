import { readCacheFile, viewOf, writeCacheFile } from "../../base/cache-file.js";
import { failed } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Embedder, TextRole } from "../../models/embedder.js";
import { unspacedShare } from "../keywords/terms.js";
import { messages } from "../messages.js";
import { dot, meanOf, unit } from "./arithmetic.js";
import { VECTORS_FORMAT } from "./vector-store.js";
import type { VectorTable } from "./vector-table.js";

/** A text's place in the space. */
export interface Point {
  readonly vector: Float32Array;
  /** The share of the text that is in an unspaced script. */
  readonly unspaced: number;
}

/** Cosines by the language of the request, then of the skill: English and English, English and Chinese, and so on. */
type ByLanguages = readonly [number, number, number, number];

interface Scale {
  readonly unrelated: ByLanguages;
  readonly related: ByLanguages;
  readonly unrelatedRequests: number;
  /** The standard deviation of the cosine of unrelated texts. */
  readonly noise: number;
}

type Centres = Readonly<Record<TextRole, readonly [english: Float32Array, chinese: Float32Array]>>;

/** Worded like a description, a request lies nearer to the description that it needs. */
const asNeed = (request: string): string => `A tool for: ${request}`;

/**
 * A model's vectors, made comparable. What all texts of one language share is taken out, so that a request does not
 * prefer skills for being in its language; and cosines are put on one scale for every model.
 */
export class VectorSpace {
  readonly #centres: Centres;
  readonly #scale: Scale;
  /** Small talk: in English, then in Chinese. */
  readonly #idle: readonly Float32Array[];
  readonly #chances = new WeakMap<VectorTable, number>();

  private constructor(centres: Centres, scale: Scale, idle: readonly Float32Array[]) {
    this.#centres = centres;
    this.#scale = scale;
    this.#idle = idle;
  }

  static read(file: string): VectorSpace | undefined {
    const cached = readCacheFile<Scale>(file, VECTORS_FORMAT);
    if (!cached) return undefined;
    const [a, b, c, d, ...idle] = cached.sections.map((section) => viewOf(Float32Array, section));
    return new VectorSpace({ query: [a!, b!], document: [c!, d!] }, cached.header, idle);
  }

  /** Measures a model on the reference texts, and keeps the result in `file`. */
  static async measure(embedder: Embedder, file: string, notice: Environment["notice"]): Promise<VectorSpace> {
    const { IDLE_TALK, REFERENCE_WORK } = await import("./reference-texts.js");
    const embedBoth = async (rows: typeof IDLE_TALK, role: TextRole): Promise<Float32Array[][]> => {
      const texts = rows.flat();
      const vectors = (await embedder.embed(role === "query" ? texts.map(asNeed) : texts, role)).map(unit);
      return [0, 1].map((language) => vectors.filter((_, index) => index % 2 === language));
    };
    const column = (index: 0 | 1): typeof IDLE_TALK => REFERENCE_WORK.map((row) => row[index]);
    const rawSkills = await embedBoth(column(0), "document");
    const rawRequests = await embedBoth(column(1), "query");
    const centres: Centres = { query: centresOf(rawRequests), document: centresOf(rawSkills) };
    const centreAll = (byLanguage: Float32Array[][], role: TextRole): Float32Array[][] =>
      byLanguage.map((vectors, language) => vectors.map((vector) => centred(vector, centres[role], language)));
    const [skills, requests] = [centreAll(rawSkills, "document"), centreAll(rawRequests, "query")];
    const byLanguages = (paired: boolean): ByLanguages =>
      requests.flatMap((asked) => skills.map((offered) => average(cosinesOf(asked, offered, paired)))) as never;
    const unrelated = cosinesOf(requests[0]!, skills[0]!, false);
    const usual = average(unrelated);
    const scale: Scale = {
      unrelated: byLanguages(false),
      related: byLanguages(true),
      unrelatedRequests: average(cosinesOf(requests[0]!, requests[0]!, false)),
      noise: Math.sqrt(average(unrelated.map((cosine) => (cosine - usual) ** 2))),
    };
    const idle = centreAll(await embedBoth(IDLE_TALK, "query"), "query").flat();
    const sections = [...centres.query, ...centres.document, ...idle];
    writeCacheFile(file, { header: scale, sections }, notice, VECTORS_FORMAT);
    return new VectorSpace(centres, scale, idle);
  }

  /** What English requests have in common, which differs from model to model and so tells them apart. */
  get signature(): Float32Array {
    return unit(this.#centres.query[0]);
  }

  get width(): number {
    return this.#centres.query[0].length;
  }

  /** One point for each item: the mean of its texts' vectors. */
  async locate(
    embedder: Embedder,
    items: readonly (readonly string[])[],
    role: TextRole,
    signal?: AbortSignal,
  ): Promise<Point[]> {
    const texts = items.flat();
    const vectors = await embedder.embed(role === "query" ? texts.map(asNeed) : texts, role, signal);
    if (vectors.some(({ length }) => length !== this.width)) throw failed(messages.widthChanged({ width: this.width }));
    return items.map((item) => {
      const shares = item.map(unspacedShare);
      const own = vectors.splice(0, item.length);
      return {
        vector: meanOf(own.map((vector, index) => centred(unit(vector), this.#centres[role], shares[index]!))),
        unspaced: shares.reduce((sum, share) => sum + share, 0) / shares.length,
      };
    });
  }

  /** From the cosine of a request and a skill: 0 is usual for unrelated ones, and 1 for a skill that serves it. */
  similarity(cosine: number, requestShare: number, skillShare: number): number {
    const blend = ([a, b, c, d]: ByLanguages): number =>
      (1 - requestShare) * (a + (b - a) * skillShare) + requestShare * (c + (d - c) * skillShare);
    const unrelated = blend(this.#scale.unrelated);
    // A weak model, or one that knows only one of the languages, must not have its noise magnified.
    const leastSpan = Math.max(0.15, 3 * this.#scale.noise, 0.7 * (this.#scale.related[0] - this.#scale.unrelated[0]));
    return (cosine - unrelated) / Math.max(leastSpan, blend(this.#scale.related) - unrelated);
  }

  /** From the cosine of two requests: 0 is usual for unrelated ones, and 1 is the same request. */
  likeness(cosine: number): number {
    const { unrelatedRequests } = this.#scale;
    return (cosine - unrelatedRequests) / Math.max(0.1, 1 - unrelatedRequests);
  }

  /** The similarity that small talk usually reaches with the nearest of these skills. */
  chanceSimilarity(skills: VectorTable): number {
    const known = this.#chances.get(skills);
    if (known !== undefined) return known;
    const nearest = this.#idle
      .map((vector, index) => ({ vector, unspaced: Number(index >= this.#idle.length / 2) }))
      .filter((_, index) => index % 3 === 0)
      .map((point) => {
        const rate = (cosine: number, at: number): number =>
          this.similarity(cosine, point.unspaced, skills.unspacedAt(at));
        const [best] = skills.nearest(point, 1, rate);
        return best === undefined ? 0 : rate(skills.cosine(point.vector, best), best);
      });
    this.#chances.set(skills, average(nearest));
    return average(nearest);
  }

  /** How like small talk a request is, on the scale of `likeness`. */
  idleness({ vector }: Point): number {
    const cosines = this.#idle.map((idle) => dot(vector, idle)).sort((one, other) => other - one);
    return this.likeness((cosines[0]! + cosines[1]! + cosines[2]!) / 3);
  }
}

/** All that sets a language apart is removed, but only half of what both share: the rest still carries meaning. */
function centresOf([english, chinese]: Float32Array[][]): Centres[TextRole] {
  const shared = meanOf([...english!, ...chinese!]);
  const centre = (vectors: Float32Array[]): Float32Array => meanOf(vectors).map((value, at) => value - shared[at]! / 2);
  return [centre(english!), centre(chinese!)];
}

function centred(vector: Float32Array, [english, chinese]: Centres[TextRole], share: number): Float32Array {
  // A static model gives zeros for a text of which it knows no word.
  if (vector.every((value) => value === 0)) return vector;
  return unit(vector.map((value, at) => value - english[at]! * (1 - share) - chinese[at]! * share));
}

/** Of the texts that belong together, or of all the others. */
function cosinesOf(ones: readonly Float32Array[], others: readonly Float32Array[], paired: boolean): number[] {
  return ones.flatMap((one, row) =>
    others.filter((_, column) => (row === column) === paired).map((other) => dot(one, other)),
  );
}

const average = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
