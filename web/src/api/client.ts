import { forgetPerson, shared, stored } from "../shell/stored.js";
import { language } from "../words/language.js";
import type { Input, Name, Result } from "./operations.js";

/** Kept for this tab alone, and sent only as a header: with no cookie, no other site can act in the user's name. */
export const token = stored(sessionStorage, "token", "");
/** Whether the server turned the last token down. */
export const tokenRefused = shared(false);

/** Changes who is signed in. An empty token means nobody. */
export function switchTo(given: string, refused = false): void {
  forgetPerson();
  tokenRefused.set(refused);
  token.set(given);
}

export class ApiError extends Error {
  override readonly name = "ApiError";
  /** The server's kind of failure, or `unreachable`. */
  readonly kind: string;

  constructor(kind: string, message: string) {
    super(message);
    this.kind = kind;
  }
}

export async function call<Called extends Name>(name: Called, input: Input<Called>): Promise<Result<Called>> {
  const sent = token.get();
  let response: Response;
  let answer: { error?: { kind: string; message: string } };
  try {
    response = await fetch(`api/${name}`, {
      method: "POST",
      headers: {
        authorization: `Bearer ${encodeURIComponent(sent)}`,
        "content-type": "application/json",
        "accept-language": language.get(),
      },
      body: JSON.stringify(input),
    });
    answer = await response.json();
  } catch (error) {
    throw new ApiError("unreachable", String(error));
  }
  if (response.ok) return answer as Result<Called>;
  // A call that went out while the person was signing out says nothing of their token.
  if (response.status === 401 && sent && token.get() === sent) switchTo("", true);
  throw new ApiError(answer.error?.kind ?? "unreachable", answer.error?.message ?? response.statusText);
}

/** Takes the token from the link that `serve` prints, and removes it from the address bar. */
export function takeTokenFromLink(): void {
  const given = /^#token=([\w-]+)$/.exec(location.hash)?.[1];
  if (!given) return;
  history.replaceState(null, "", "#/");
  switchTo(given);
}
