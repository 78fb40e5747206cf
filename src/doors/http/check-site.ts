import type { IncomingHttpHeaders } from "node:http";
import { isIP } from "node:net";
import { hostname } from "node:os";
import { Refusal } from "./refusal.js";

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[?::1\]?)$/;

export const isLoopback = (host: string): boolean => LOOPBACK.test(host);

/**
 * Keeps out web pages of other sites, which a browser lets reach any address. Under DNS rebinding such a page
 * passes for our own, and only the name in Host gives it away.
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
        throw new Refusal("forbidden", "This server does not answer to that host name. Add it with `serve --name`.");
      }
      accepted = host;
    }
    if (origin === undefined || origin === `http://${host}` || origin === `https://${host}`) return;
    // Behind a proxy that rewrites Host, the browser's origin is the declared name.
    const name = nameIn(origin);
    if (name === undefined || !declared.has(name)) {
      throw new Refusal("forbidden", "Pages of other sites may not call this server.");
    }
  };
}

function nameIn(url: string): string | undefined {
  return URL.parse(url)?.hostname;
}
