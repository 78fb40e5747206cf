import type { CallReference, MessageFormat } from "./message-format.js";

const INTERRUPTED = "This call was interrupted, and may or may not have taken effect. Check before you repeat it.";

/** A place in a history where text can be added. Its anchor stays the same while the history grows. */
export type InsertionPoint =
  | { readonly kind: "request"; readonly anchor: string; readonly text: string }
  | { readonly kind: "result"; readonly anchor: string; readonly tool: string };

interface Slot<Result> {
  readonly call: CallReference;
  readonly anchor: string;
  /** Its index among the points. */
  readonly point: number;
  result?: Result;
}

type Entry<Message, Result> =
  | { readonly message: Message; readonly anchor?: string; readonly slots?: readonly Slot<Result>[] }
  | { readonly batch: Slot<Result>[] };

/** Calls to leave out, with their results: those to `tool` in the batches that end before the point `before`. */
export interface Omission {
  readonly tool: string;
  readonly before: number;
}

export interface Rendered<Message> {
  readonly messages: Message[];
  /** The index of the message that holds each point. */
  readonly indexes: ReadonlyMap<string, number>;
}

/**
 * A list of messages, put in the order that every provider demands: each call is followed by its result.
 * A missing result is made up as an interruption, a late one is moved, and one without a call is dropped.
 */
export class History<Message, Result> {
  /** In order. */
  readonly points: InsertionPoint[] = [];
  readonly #format: MessageFormat<Message, Result>;
  readonly #entries: Entry<Message, Result>[] = [];
  readonly #unanswered = new Map<string, Slot<Result>[]>();
  readonly #seen = new Map<string, number>();

  /** `nameOf` gives a short, stable name for a request's text. */
  constructor(format: MessageFormat<Message, Result>, messages: readonly Message[], nameOf: (text: string) => string) {
    this.#format = format;
    let joinable = false;
    for (const whole of messages) {
      const found = format.resultsIn(whole);
      for (const [id, result] of found?.results ?? []) {
        const slot = this.#unanswered.get(id)?.shift();
        if (slot) slot.result = result;
      }
      const message = found ? found.rest : whole;
      const calls = message === undefined ? [] : format.callsIn(message);
      if (message !== undefined && calls.length > 0) this.#addCalls(message, calls, joinable && !found);
      else if (message !== undefined) this.#addOther(message, nameOf);
      joinable = calls.length > 0 && format.callsStandAlone === true;
    }
  }

  /** The results that end the history, if any do. */
  get lastBatch(): readonly InsertionPoint[] {
    const last = this.#entries.at(-1);
    return last && "batch" in last ? this.points.slice(-last.batch.length) : [];
  }

  render(additions: ReadonlyMap<string, string>, omission: Omission): Rendered<Message> {
    const format = this.#format;
    const messages: Message[] = [];
    const indexes = new Map<string, number>();
    const omitted = new Set<Slot<Result>>();
    for (const entry of this.#entries) {
      if ("batch" in entry) {
        const results = entry.batch
          .filter((slot) => !omitted.has(slot))
          .map(({ call, anchor, result = format.failure(call, INTERRUPTED) }) => {
            indexes.set(anchor, messages.length);
            return additions.has(anchor) ? format.extendResult(result, additions.get(anchor)!) : result;
          });
        if (results.length > 0) for (const message of format.answer(results)) messages.push(message);
      } else if (entry.slots) {
        const old = entry.slots.every(({ point, anchor }) => point < omission.before && !additions.has(anchor));
        const spent = old ? entry.slots.filter(({ call }) => call.name === omission.tool) : [];
        const left =
          spent.length > 0
            ? this.#without(entry.message, omission.tool, spent.length === entry.slots.length)
            : undefined;
        if (left) for (const slot of spent) omitted.add(slot);
        messages.push(...(left ?? [entry.message]));
      } else {
        const added = entry.anchor && additions.get(entry.anchor);
        if (entry.anchor) indexes.set(entry.anchor, messages.length);
        messages.push(added ? format.extendRequest(entry.message, added) : entry.message);
      }
    }
    return { messages, indexes };
  }

  /** What stands in for a message without its calls to a tool. Undefined if it must stay as it is. */
  #without(message: Message, tool: string, hasNoOthers: boolean): Message[] | undefined {
    // Its words alone would put two of the assistant's messages in a row, which some servers refuse.
    if (hasNoOthers) return this.#format.speaks(message) ? undefined : [];
    const rest = this.#format.withoutCalls(message, tool);
    return rest === undefined ? undefined : [rest];
  }

  #addCalls(message: Message, calls: readonly CallReference[], joins: boolean): void {
    const batch = joins ? (this.#entries.pop() as { batch: Slot<Result>[] }).batch : [];
    // Some servers use one id again and again, so a result belongs to the latest batch that has its id.
    for (const { id } of calls) if (!batch.some(({ call }) => call.id === id)) this.#unanswered.set(id, []);
    for (const call of calls) {
      const slot = { call, point: this.points.length, anchor: this.#anchor(`result ${call.id}`) };
      batch.push(slot);
      this.#unanswered.get(call.id)!.push(slot);
      this.points.push({ kind: "result", anchor: slot.anchor, tool: call.name });
    }
    this.#entries.push({ message, slots: batch.slice(-calls.length) }, { batch });
  }

  #addOther(message: Message, nameOf: (text: string) => string): void {
    const text = this.#format.requestIn(message);
    const anchor = text === undefined ? undefined : this.#anchor(`request ${nameOf(text)}`);
    if (anchor) this.points.push({ kind: "request", anchor, text: text! });
    this.#entries.push({ message, anchor });
  }

  #anchor(name: string): string {
    const count = (this.#seen.get(name) ?? 0) + 1;
    this.#seen.set(name, count);
    return `${name} ${count}`;
  }
}
