import { useMemo, useSyncExternalStore } from "react";

export type Query = Readonly<Record<string, string | number | undefined>>;

/** Where the user is. It lives in the URL's fragment, so every view can be linked to and none reaches a server's log. */
export interface Address {
  readonly page: string;
  readonly query: Readonly<Record<string, string | undefined>>;
}

export function href(page: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `#/${page}?${new URLSearchParams(given)}` : `#/${page}`;
}

function subscribe(listener: () => void): () => void {
  addEventListener("hashchange", listener);
  return () => removeEventListener("hashchange", listener);
}

export function useAddress(): Address {
  const fragment = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => {
    const [, page = "", query] = /^#\/([^?]*)\??(.*)/.exec(fragment) ?? [];
    return { page, query: Object.fromEntries(new URLSearchParams(query)) };
  }, [fragment]);
}

/** The choice that the address names, or else the first. */
export function oneOf<const Choice extends string>(choices: readonly Choice[], given: string | undefined): Choice {
  return choices.find((choice) => choice === given) ?? choices[0]!;
}
