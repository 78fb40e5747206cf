import { join } from "node:path";
import type { Environment } from "../../base/settings/environment.js";
import type { Embedder } from "../../models/embedder.js";
import type { Corpus } from "./corpus.js";
import type { VectorSpace } from "./vector-space.js";
import { VectorStore } from "./vector-store.js";
import { type Row, rowOf, VectorTable } from "./vector-table.js";

const ITEMS_PER_STEP = 10;
const LEAST_ROWS = 50;
const SAVE_EVERY_MS = 3_000;

/** One model's vectors for a corpus, as that changes. */
export class CorpusVectors {
  readonly #environment: Environment;
  readonly #store: VectorStore;
  #held: { readonly fingerprint: string; readonly table: VectorTable } | undefined;

  constructor(environment: Environment, corpus: Corpus, modelId: string) {
    this.#environment = environment;
    this.#store = new VectorStore(join(corpus.folder, modelId), environment.notice);
  }

  held(corpus: Corpus): VectorTable | undefined {
    return this.#held?.fingerprint === corpus.fingerprint ? this.#held.table : undefined;
  }

  /** One index for each key that has no vector yet, in the order in which to embed them. */
  missing(corpus: Corpus): number[] {
    if (this.held(corpus)) return [];
    this.#store.refresh();
    const byKey = new Map<string, number>();
    for (const [index, key] of corpus.keys().entries()) if (!this.#store.get(key)) byKey.set(key, index);
    return [...byKey.values()].sort((one, other) => corpus.usesOf(other) - corpus.usesOf(one));
  }

  /** Whether enough items have a vector for those to say what is usual in the corpus. */
  hasSome(corpus: Corpus): boolean {
    return corpus.keys().filter((key) => this.#store.get(key)).length >= LEAST_ROWS;
  }

  /** Embeds the items at `indexes`, saving as it goes. `onStep` may throw to stop it. */
  async fill(
    corpus: Corpus,
    indexes: readonly number[],
    { space, embedder, onStep }: { space: VectorSpace; embedder: Embedder; onStep: () => void },
  ): Promise<void> {
    const keys = corpus.keys();
    let unsaved = new Map<string, Row>();
    let savedAt = performance.now();
    for (let done = 0; done < indexes.length; ) {
      const step = indexes.slice(done, done + ITEMS_PER_STEP);
      const points = await space.locate(embedder, step.map(corpus.textsOf), corpus.role);
      onStep();
      for (const [place, index] of step.entries()) unsaved.set(keys[index]!, rowOf(points[place]!));
      done += step.length;
      this.#environment.progress({ activity: corpus.activity, done, total: indexes.length });
      if (done < indexes.length && performance.now() - savedAt < SAVE_EVERY_MS) continue;
      this.#store.add(unsaved);
      [unsaved, savedAt] = [new Map(), performance.now()];
    }
    if (this.#store.isScattered) this.#store.compact(new Set(keys), corpus.spare);
  }

  /** The table is held only once every item has its vector. */
  table(corpus: Corpus, width: number): VectorTable {
    const held = this.held(corpus);
    if (held) return held;
    const rows = corpus.keys().map((key) => this.#store.get(key));
    const table = new VectorTable(rows, width);
    if (!rows.includes(undefined)) this.#held = { fingerprint: corpus.fingerprint, table };
    return table;
  }
}
