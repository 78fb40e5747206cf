import type { IncomingMessage } from "node:http";
import type { Message } from "../../base/messages/message.js";
import type { Store } from "../../base/store/store.js";
import { access } from "../../team/access-messages.js";
import { findToken, type Token } from "../../team/tokens.js";
import type { Workspace } from "../../workspace/workspace.js";
import { databaseUnavailable, HttpError } from "./http-error.js";
import { messages } from "./messages.js";
import { RateLimit } from "./rate-limit.js";

export interface Caller {
  readonly token: Token;
  /** The server's workspace, acting under the token's name. */
  readonly workspace: Workspace;
}

interface CachedCaller {
  readonly caller: Caller;
  checkedAt: number;
}

const IN_USE_MS = 60_000;

const unauthorized = (message: Message): HttpError =>
  new HttpError("unauthorized", message, { "www-authenticate": 'Bearer realm="repertoire"' });

/** Finds who is calling, and holds each token, and each address without one, to the rate limit. */
export class Callers {
  readonly #workspace: Workspace;
  readonly #store: Store;
  readonly #limit: RateLimit;
  readonly #cache = new Map<string, CachedCaller>();
  /** The id of the token that this server printed. */
  ownToken: string | undefined;

  constructor(workspace: Workspace, store: Store) {
    this.#workspace = workspace;
    this.#store = store;
    this.#limit = new RateLimit(workspace.settings.rateBurst, workspace.settings.ratePerSecond);
  }

  async identify({ headers, socket }: IncomingMessage): Promise<Caller> {
    const secret = /^bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
    const cached = secret === undefined ? undefined : this.#cache.get(secret);
    if (cached) this.#limit.take(cached.caller.token.id);
    if (cached && performance.now() - cached.checkedAt < this.#workspace.settings.tokenCacheSeconds * 1_000) {
      return cached.caller;
    }
    const caller = secret === undefined ? undefined : await this.#lookUp(secret, cached);
    if (!cached) this.#limit.take(caller?.token.id ?? `address ${socket.remoteAddress}`);
    if (caller) return caller;
    throw unauthorized(secret === undefined ? messages.noToken() : access.badToken());
  }

  /** Makes a revocation take effect at once. */
  recheck(): void {
    for (const cached of this.#cache.values()) cached.checkedAt = Number.NEGATIVE_INFINITY;
  }

  async #lookUp(secret: string, cached: CachedCaller | undefined): Promise<Caller | undefined> {
    let token: Token | undefined;
    try {
      token = await findToken(this.#store, secret);
    } catch {
      // Routing needs no database, so a token that was in use when the database went away stays good.
      const inUse = cached && performance.now() - cached.checkedAt < IN_USE_MS;
      if (!inUse || (cached.caller.token.expiresAt ?? Number.POSITIVE_INFINITY) <= Date.now()) {
        throw databaseUnavailable();
      }
      token = cached.caller.token;
    }
    if (token?.status !== "active" || (token.server !== undefined && token.id !== this.ownToken)) {
      this.#cache.delete(secret);
      return undefined;
    }
    const caller = cached?.caller ?? { token, workspace: { ...this.#workspace, actor: token.name, token } };
    this.#cache.set(secret, { caller, checkedAt: performance.now() });
    return caller;
  }
}
