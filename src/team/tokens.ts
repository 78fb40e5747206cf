import { randomBytes } from "node:crypto";
import type { Selectable } from "kysely";
import { notFound } from "../base/errors.js";
import { newId, sha256 } from "../base/hash.js";
import { fromRow, toRow } from "../base/store/rows.js";
import type { Store, Tables } from "../base/store/store.js";
import { messages } from "./messages.js";

/** Each role can do what those before it can. */
export type TokenRole = Tables["tokens"]["role"];

export interface Token {
  readonly id: string;
  /** Who holds it: the name that stands on the changes made with it. */
  readonly name: string;
  readonly role: TokenRole;
  readonly status: "active" | "expired" | "revoked";
  readonly createdAt: number;
  readonly createdBy: string;
  readonly expiresAt?: number;
  /** The server that printed it when starting. It works only there, until that server stops. */
  readonly server?: string;
}

export interface IssuedToken extends Token {
  /** The secret. It is shown this once. */
  readonly token: string;
}

export type NewToken = Pick<Token, "name" | "role" | "createdBy" | "expiresAt" | "server">;

export async function issueToken(store: Store, given: NewToken): Promise<IssuedToken> {
  // 192 random bits cannot be guessed from their hash, so a slow password hash would add nothing.
  const token = `rep_${randomBytes(24).toString("hex")}`;
  const row = toRow("tokens", { ...given, id: newId(), hash: sha256(token), createdAt: Date.now() });
  return { ...tokenOf(await store.insertInto("tokens").values(row).returningAll().executeTakeFirstOrThrow()), token };
}

export async function findToken(store: Store, secret: string): Promise<Token | undefined> {
  const row = await store.selectFrom("tokens").selectAll().where("hash", "=", sha256(secret)).executeTakeFirst();
  return row && tokenOf(row);
}

/** Oldest first. */
export async function allTokens(store: Store): Promise<Token[]> {
  return (await store.selectFrom("tokens").selectAll().orderBy("created_at").execute()).map(tokenOf);
}

/** Revokes the token with this id, or every token of this holder. */
export async function revokeTokens(store: Store, idOrName: string): Promise<Token[]> {
  const rows = await store
    .updateTable("tokens")
    .set(({ fn, val }) => ({ revoked_at: fn.coalesce("revoked_at", val(Date.now())) }))
    .where((is) => is.or([is("id", "=", idOrName), is("name", "=", idOrName)]))
    .returningAll()
    .execute();
  if (rows.length > 0) return rows.map(tokenOf);
  throw notFound(messages.noToken());
}

/** Removes the tokens that were printed by servers at this address, which have stopped. */
export async function dropServerTokens(store: Store, server: string): Promise<void> {
  await store.deleteFrom("tokens").where("server", "=", server).execute();
}

function tokenOf(row: Selectable<Tables["tokens"]>): Token {
  const { hash, revokedAt, ...token } = fromRow("tokens", row);
  const expired = token.expiresAt !== undefined && token.expiresAt <= Date.now();
  return { ...token, status: revokedAt !== undefined ? "revoked" : expired ? "expired" : "active" };
}
