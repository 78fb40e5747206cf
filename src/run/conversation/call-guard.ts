import type { Settings } from "../../base/settings/settings.js";

/** One call's place among the calls of a reply. */
export interface Admission {
  /** Set if the call must not run. */
  readonly refusal?: string;
  /** Whether a call before this control call, in the same reply, failed or was refused. */
  readonly followsFailure: boolean;
  /** Must be called once the call has its result. */
  done(result: string, failed: boolean): void;
}

/** Cuts floods and repeats, and orders the calls of one reply, which frameworks start all at once. */
export class CallGuard {
  readonly #settings: Settings;
  #calls = 0;
  #failed = false;
  #inReply = new Set<string>();
  #running: Promise<void>[] = [];
  #lastControl: Promise<void> | undefined;
  /** For each call of this request: its last result, and how often in a row it gave that with nothing new between. */
  #repeats = new Map<string, { result: string; count: number }>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  startReply(): void {
    this.#calls = 0;
    this.#failed = false;
    this.#inReply.clear();
    this.#running = [];
    this.#lastControl = undefined;
  }

  startRequest(): void {
    this.#repeats.clear();
  }

  /**
   * A control call waits for every call before it, so no step is recorded while its work is under way.
   * Other calls wait only for control calls, which may open them.
   */
  async enter(signature: string, control: boolean): Promise<Admission> {
    const place = ++this.#calls;
    const before = control ? Promise.all(this.#running) : this.#lastControl;
    let release = (): void => undefined;
    const ended = new Promise<void>((resolve) => {
      release = resolve;
    });
    this.#running.push(ended);
    if (control) this.#lastControl = ended;
    await before;

    const refusal = this.#refusal(signature, place);
    if (control && !refusal) this.#inReply.clear();
    this.#inReply.add(signature);
    return {
      refusal,
      followsFailure: this.#failed,
      done: (result, failed) => {
        if (!refusal) this.#count(signature, result);
        if (!refusal && failed) this.#failed = true;
        release();
      },
    };
  }

  #refusal(signature: string, place: number): string | undefined {
    const { maxCallsPerReply, maxRepeats } = this.#settings;
    if (place > maxCallsPerReply) {
      return `Not run: only the first ${maxCallsPerReply} calls of a reply are. Read their results, then make the calls that you still need.`;
    }
    if (this.#inReply.has(signature))
      return "Not run: the same call stands earlier in this reply. Use its result, or repeat it in your next reply.";
    if ((this.#repeats.get(signature)?.count ?? 0) < maxRepeats) return undefined;
    return `Not run: this call gave the same result ${maxRepeats} times. Try something else, or tell the user what is in the way.`;
  }

  #count(signature: string, result: string): void {
    const earlier = this.#repeats.get(signature);
    // Something new may have changed what the others would return.
    if (earlier?.result !== result) for (const repeat of this.#repeats.values()) repeat.count = 0;
    this.#repeats.set(signature, { result, count: (earlier?.count ?? 0) + 1 });
  }
}
