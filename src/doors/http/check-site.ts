import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { HttpError } from "./http-error.js";
import { messages } from "./messages.js";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[?::1\]?)$/;

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

/**
 * Refuses requests from other sites' pages. Under DNS rebinding such a page is same-origin, so the name in Host
 * is checked as well as Origin.
 */
export function siteCheck(listensOn: string, serverNames: readonly string[]): (headers: IncomingHttpHeaders) => void {
  const shared = !isLoopback(listensOn);
  const declared = new Set(serverNames.map((name) => nameIn(name.includes("://") ? name : `http://${name}`)));
  const machine = shared ? [listensOn.toLowerCase(), hostname().toLowerCase()] : [];
  const isOurs = (name: string): boolean =>
    isLoopback(name) ||
    declared.has(name) ||
    machine.includes(name) ||
    (shared && isIP(name.replace(/[[\]]/g, "")) > 0);
  let accepted: string | undefined;

  return ({ host = "", origin }) => {
    if (host !== accepted) {
      const name = nameIn(`http://${host}`);
      if (name === undefined || !isOurs(name)) {
        throw new HttpError("forbidden", messages.wrongHost());
      }
      accepted = host;
    }
    if (origin === undefined || origin === `http://${host}` || origin === `https://${host}`) return;
    // Behind a proxy that rewrites Host, the browser's origin is the declared name.
    const name = nameIn(origin);
    if (name === undefined || !declared.has(name)) {
      throw new HttpError("forbidden", messages.otherSite());
    }
  };
}

function nameIn(url: string): string | undefined {
  return URL.parse(url)?.hostname;
}
