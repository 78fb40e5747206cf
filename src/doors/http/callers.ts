import type { IncomingMessage } from "node:http";
import type { Store } from "../../base/store/store.js";
import { findToken, type Token } from "../../operations/server/tokens.js";
import type { Workspace } from "../../workspace/workspace.js";
import { RateLimit } from "./rate-limit.js";
import { Refusal } from "./refusal.js";

export interface Caller {
  readonly token: Token;
  /** The server's workspace, acting under the token's name. */
  readonly workspace: Workspace;
}

interface Known {
  readonly caller: Caller;
  checkedAt: number;
}

const IN_USE_MS = 60_000;

const unauthorized = (message: string): Refusal =>
  new Refusal("unauthorized", message, { "www-authenticate": 'Bearer realm="repertoire"' });

/** Finds who is calling, and holds each token, and each address without one, to the rate limit. */
export class Callers {
  readonly #workspace: Workspace;
  readonly #store: Store;
  readonly #limit: RateLimit;
  readonly #known = new Map<string, Known>();
  /** The id of the token that this server printed. */
  ownToken: string | undefined;

  constructor(workspace: Workspace, store: Store) {
    this.#workspace = workspace;
    this.#store = store;
    this.#limit = new RateLimit(workspace.settings.rateBurst, workspace.settings.ratePerSecond);
  }

  async identify({ headers, socket }: IncomingMessage): Promise<Caller> {
    const secret = /^bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1];
    const known = secret === undefined ? undefined : this.#known.get(secret);
    if (known) this.#limit.take(known.caller.token.id);
    if (known && performance.now() - known.checkedAt < this.#workspace.settings.tokenCacheSeconds * 1_000) {
      return known.caller;
    }
    const caller = secret === undefined ? undefined : await this.#look(secret, known);
    if (!known) this.#limit.take(caller?.token.id ?? `address ${socket.remoteAddress}`);
    if (caller) return caller;
    throw unauthorized(
      secret === undefined
        ? "Send a token in the header `Authorization: Bearer TOKEN`. `repertoire token create NAME` makes one."
        : "The token is unknown, expired or revoked. `repertoire token create NAME` makes a new one.",
    );
  }

  /** Makes a revocation take effect at once. */
  recheck(): void {
    for (const known of this.#known.values()) known.checkedAt = Number.NEGATIVE_INFINITY;
  }

  async #look(secret: string, known: Known | undefined): Promise<Caller | undefined> {
    let token: Token | undefined;
    try {
      token = await findToken(this.#store, secret);
    } catch {
      // Routing needs no database, so a token that was in use when the database went away stays good.
      const inUse = known && performance.now() - known.checkedAt < IN_USE_MS;
      if (!inUse || (known.caller.token.expiresAt ?? Number.POSITIVE_INFINITY) <= Date.now()) {
        throw new Refusal("unavailable", "The server cannot reach its database.", { "retry-after": "1" });
      }
      token = known.caller.token;
    }
    if (token?.status !== "active" || (token.server !== undefined && token.id !== this.ownToken)) {
      this.#known.delete(secret);
      return undefined;
    }
    const caller = known?.caller ?? { token, workspace: { ...this.#workspace, actor: token.name } };
    this.#known.set(secret, { caller, checkedAt: performance.now() });
    return caller;
  }
}
