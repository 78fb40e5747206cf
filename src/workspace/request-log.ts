import { textOf } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import { isJournalLong, writeJournal } from "../records/journal.js";
import { prepareRequest } from "../records/prepare.js";
import type { NewRequest } from "../records/task.js";
import { messages } from "./routing-messages.js";

const FLUSH_AFTER_MS = 1_000;
const FLUSH_AT = 500;
const FILES_BEFORE_DELIVERY = 20;

/** Gathers routed requests and writes them to the journal in batches, off the path of the request. */
export class RequestLog {
  readonly #environment: Environment;
  readonly #deliver: () => Promise<unknown>;
  #waiting: NewRequest[] = [];
  #timer: NodeJS.Timeout | undefined;
  #undelivered = 0;
  #delivery: Promise<unknown> = Promise.resolve();
  readonly #flushAtExit = (): void => this.flush();

  /** `deliver` moves the journal into the store, which a long-lived process does now and then. */
  constructor(environment: Environment, deliver: () => Promise<unknown>) {
    this.#environment = environment;
    this.#deliver = deliver;
  }

  add(request: NewRequest): void {
    // Without the text a load still counts as use, so that tidying does not take a busy skill for an idle one.
    const text = this.#environment.settings.logRequests ? request.request : "";
    this.#waiting.push({ at: Date.now(), ...request, request: text });
    if (this.#waiting.length >= FLUSH_AT) this.#flushAndDeliver();
    else if (!this.#timer) {
      this.#timer = setTimeout(() => this.#flushAndDeliver(), FLUSH_AFTER_MS).unref();
      process.on("exit", this.#flushAtExit);
    }
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    process.off("exit", this.#flushAtExit);
    if (this.#waiting.length === 0) return;
    try {
      writeJournal(this.#environment.home, { requests: this.#waiting.splice(0).map(prepareRequest) });
    } catch (error) {
      this.#report(error);
    }
  }

  async close(): Promise<void> {
    const wrote = this.#waiting.length > 0;
    this.flush();
    await this.#delivery;
    // Where only one-shot commands run, nothing else would ever empty the journal.
    if (wrote && isJournalLong(this.#environment.home))
      await this.#deliver().catch((error: unknown) => this.#report(error));
  }

  #flushAndDeliver(): void {
    this.flush();
    if (++this.#undelivered < FILES_BEFORE_DELIVERY) return;
    this.#undelivered = 0;
    this.#delivery = this.#deliver().catch((error: unknown) => this.#report(error));
  }

  #report(error: unknown): void {
    this.#environment.notice(messages.notLogged({ cause: textOf(error) }));
  }
}
