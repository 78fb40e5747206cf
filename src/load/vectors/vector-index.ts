import { join } from "node:path";
import { conflict, hasKind, textOf } from "../../base/errors.js";
import { Mutex } from "../../base/mutex.js";
import { redact } from "../../base/redact.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Snapshot } from "../../library/catalog.js";
import { cacheFolder } from "../../library/open-catalog.js";
import type { Embedder, EmbedderSource, TextRole } from "../../models/embedder.js";
import { findEmbedder } from "../../models/find-embedder.js";
import type { Experience } from "../feedback/experience.js";
import { messages } from "../messages.js";
import { Claim, embedInBackground } from "./background.js";
import { type Corpus, requestCorpus, skillCorpus, vectorsFolder } from "./corpus.js";
import { CorpusVectors } from "./corpus-vectors.js";
import { type Point, VectorSpace } from "./vector-space.js";
import type { VectorTable } from "./vector-table.js";

/** What the vector channel works with. */
export interface Vectors {
  readonly space: VectorSpace;
  readonly skills: VectorTable;
  /** In the order of the experience's notes. */
  readonly requests?: VectorTable;
  /** The similarity that small talk usually reaches with the nearest skill. */
  readonly chanceSimilarity: number;
  locate(request: string): Promise<Point>;
}

const LOOK_AGAIN_MS = 1_000;
const FOR_GOOD = Number.POSITIVE_INFINITY;
const REQUESTS_HELD = 64;

/** Keeps the vectors of a library and its past requests up to date. */
export class VectorIndex {
  readonly #environment: Environment;
  #source: EmbedderSource | undefined;
  #embedder: Promise<Embedder> | undefined;
  #space: VectorSpace | undefined;
  readonly #byCorpus = new Map<TextRole, CorpusVectors>();
  /** A follow-up is routed with the request before it, and people repeat themselves. */
  readonly #located = new Map<string, Point>();
  #last: { readonly state: string; readonly vectors: Vectors | undefined; readonly until: number } | undefined;
  #lookedAt = Number.NEGATIVE_INFINITY;
  #background: Promise<unknown> | undefined;
  /** One update at a time, so that requests that arrive together do not each embed the same skills. */
  readonly #updates = new Mutex();
  #completing = 0;
  #saidPending = false;
  #closed = false;

  constructor(environment: Environment) {
    this.#environment = environment;
  }

  /** A model that is pulled while the library is open is noticed. */
  get hasModel(): boolean {
    if (!this.#source && performance.now() - this.#lookedAt > LOOK_AGAIN_MS) {
      this.#source = findEmbedder(this.#environment);
      this.#lookedAt = performance.now();
    }
    return this.#source !== undefined;
  }

  /** Embeds a few missing items at once. Many are left to the background, and their vectors count as they arrive. */
  async ready(snapshot: Snapshot, experience: Experience | undefined): Promise<Vectors | undefined> {
    const state = `${snapshot.fingerprint} ${experience?.fingerprint}`;
    if (this.#last?.state === state && performance.now() < this.#last.until) return this.#last.vectors;
    if (this.#completing === 0) return this.#updates.run(() => this.#prepare(state, snapshot, experience));
    this.#sayPending();
    return undefined;
  }

  /** Embeds all that is missing, taking over from any background process. */
  async complete(snapshot: Snapshot, experience: Experience | undefined): Promise<Vectors | undefined> {
    this.#lookedAt = Number.NEGATIVE_INFINITY;
    if (!this.hasModel) return undefined;
    const state = `${snapshot.fingerprint} ${experience?.fingerprint}`;
    if (this.#last?.state === state && this.#last.until === FOR_GOOD) return this.#last.vectors;
    return this.#updates.run(async () => {
      const isDone = (corpus: Corpus): boolean => this.#vectorsOf(corpus).missing(corpus).length === 0;
      if (!this.#corpora(snapshot, experience).every(isDone)) {
        const claim = this.#claimFor(snapshot);
        claim.take();
        this.#completing++;
        await this.#fillAll(snapshot, experience, () => claim.renew()).finally(() => {
          this.#completing--;
          claim.release();
        });
      }
      return this.#prepare(state, snapshot, experience);
    });
  }

  async #prepare(state: string, snapshot: Snapshot, experience: Experience | undefined): Promise<Vectors | undefined> {
    const corpora = this.#corpora(snapshot, experience);
    const claim = this.#claimFor(snapshot);
    const deadline = this.#deadline();
    // What a service is too slow for now, a process that nobody waits for can finish.
    const handOver = (error: unknown): never => {
      if (deadline?.aborted && !claim.isTaken) this.#startBackground(claim, snapshot, experience);
      throw error;
    };
    let pending: Corpus | undefined;
    for (const corpus of corpora) {
      const missing = this.#vectorsOf(corpus).missing(corpus);
      if (this.#isLittle(corpus, missing)) await this.#fill(corpus, missing, () => undefined, deadline).catch(handOver);
      else pending ??= corpus;
      if (pending) break;
    }
    if (pending) await this.#source!.check?.();
    if (pending && !claim.isTaken) this.#startBackground(claim, snapshot, experience);
    if (pending === corpora[0]) this.#sayPending();
    const hasSkills = pending !== corpora[0] || this.#vectorsOf(pending!).hasSome(pending!);
    const vectors = hasSkills ? await this.#vectors(corpora) : undefined;
    this.#last = { state, vectors, until: pending ? performance.now() + LOOK_AGAIN_MS : FOR_GOOD };
    return vectors;
  }

  /** Like `complete`, but stops when the claim is lost. After a failure the claim stays, and delays the next try. */
  async completeUnder(claim: Claim, snapshot: Snapshot, experience: Experience | undefined): Promise<void> {
    if (!this.hasModel) return;
    await this.#fillAll(snapshot, experience, () => {
      if (this.#closed) claim.release();
      if (!claim.renew()) throw conflict(messages.embeddingStopped());
    });
    claim.release();
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#updates.finished();
    await this.#background;
    const embedder = await this.#embedder?.catch(() => undefined);
    this.#embedder = undefined;
    await embedder?.close();
  }

  #corpora(snapshot: Snapshot, experience: Experience | undefined): Corpus[] {
    const { home } = this.#environment;
    return [skillCorpus(home, snapshot, experience), ...(experience ? [requestCorpus(home, experience)] : [])];
  }

  #vectorsOf(corpus: Corpus): CorpusVectors {
    const vectors = this.#byCorpus.get(corpus.role) ?? new CorpusVectors(this.#environment, corpus, this.#source!.id);
    this.#byCorpus.set(corpus.role, vectors);
    return vectors;
  }

  #claimFor(snapshot: Snapshot): Claim {
    return new Claim(join(cacheFolder(this.#environment.home, snapshot), `embedding-${this.#source!.id}`));
  }

  #isLittle(corpus: Corpus, missing: readonly number[]): boolean {
    let left = this.#environment.settings.embedAtOnceCharacters;
    return missing.every((index) => {
      left -= corpus.sizeOf(index) + 1;
      return left >= 0;
    });
  }

  async #fillAll(snapshot: Snapshot, experience: Experience | undefined, onStep: () => void): Promise<void> {
    for (const corpus of this.#corpora(snapshot, experience)) {
      await this.#fill(corpus, this.#vectorsOf(corpus).missing(corpus), onStep);
    }
  }

  async #fill(corpus: Corpus, missing: readonly number[], onStep: () => void, deadline?: AbortSignal): Promise<void> {
    if (missing.length === 0) return;
    const space = await this.#openSpace(deadline);
    // A session on every core would be little faster, as its threads spend much of their time spinning.
    const embedder = under(deadline, await this.#openEmbedder());
    await this.#vectorsOf(corpus).fill(corpus, missing, { space, embedder, onStep });
  }

  async #vectors(corpora: readonly Corpus[]): Promise<Vectors> {
    const space = await this.#openSpace(this.#deadline());
    const [skills, requests] = corpora.map((corpus) => this.#vectorsOf(corpus).table(corpus, space.width));
    const locate = async (request: string): Promise<Point> => {
      const known = this.#located.get(request);
      if (known) return known;
      const text = this.#source!.isLocal ? request : redact(request);
      const signal = this.#deadline();
      const [point] = await space.locate(await this.#openEmbedder(), [[text]], "query", signal);
      this.#located.set(request, point!);
      if (this.#located.size > REQUESTS_HELD) this.#located.delete(this.#located.keys().next().value!);
      return point!;
    };
    return { space, skills: skills!, requests, chanceSimilarity: space.chanceSimilarity(skills!), locate };
  }

  /** For work that a request waits for. A local model cannot hang, and has none. */
  #deadline(): AbortSignal | undefined {
    return this.#source!.isLocal ? undefined : AbortSignal.timeout(this.#environment.settings.embedderTimeoutMs);
  }

  #openEmbedder(): Promise<Embedder> {
    this.#embedder ??= this.#source!.open().catch((error: unknown) => {
      this.#embedder = undefined;
      throw error;
    });
    return this.#embedder;
  }

  async #openSpace(deadline: AbortSignal | undefined): Promise<VectorSpace> {
    const { home, notice } = this.#environment;
    const file = join(vectorsFolder(home), this.#source!.id, "space");
    this.#space ??=
      VectorSpace.read(file) ?? (await VectorSpace.measure(under(deadline, await this.#openEmbedder()), file, notice));
    return this.#space;
  }

  #startBackground(claim: Claim, snapshot: Snapshot, experience: Experience | undefined): void {
    const environment = this.#environment;
    if (!environment.settings.embedInBackground || this.#background) return;
    // An object that the caller gave cannot be handed to another process.
    if (!environment.embeddingModel && embedInBackground(environment, claim)) return;
    claim.take();
    this.#background = this.completeUnder(claim, snapshot, experience)
      .catch((error: unknown) => {
        if (!hasKind(error, "conflict")) environment.notice(textOf(error));
      })
      .finally(() => {
        this.#background = undefined;
      });
  }

  #sayPending(): void {
    if (this.#saidPending) return;
    this.#saidPending = true;
    const { notice, settings } = this.#environment;
    notice(settings.embedInBackground ? messages.embeddingInBackground() : messages.notEmbedded());
  }
}

function under(deadline: AbortSignal | undefined, embedder: Embedder): Embedder {
  return { embed: (texts, role) => embedder.embed(texts, role, deadline), close: () => embedder.close() };
}
