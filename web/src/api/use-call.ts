import { useEffect, useState } from "react";
import { shared } from "../shell/stored.js";
import { language } from "../words/language.js";
import { type ApiError, call } from "./client.js";
import type { Input, Name, Result } from "./operations.js";

export interface Loaded<Data> {
  /** The latest answer. It stays while the next is on its way, so lists do not flicker. */
  readonly data?: Data;
  readonly error?: ApiError;
}

const REFRESH_MS = 5_000;
const RETRY_MS = 3_000;
const HIDDEN_CHECK_MS = 1_000;
/** A slow call is repeated less often, so that an open page takes at most a twentieth of the server's time. */
const PAUSE_PER_COST = 20;
const LONGEST_PAUSE_MS = 60_000;
const changes = shared(0);

/** Makes every view read again. Call it after changing something. */
export function reload(): void {
  changes.set(changes.get() + 1);
}

/**
 * Calls an operation that only reads: again when its input or the language changes, and every `everyMs` while the tab
 * is in view. With 0 it does not repeat by itself.
 */
export function useCall<Called extends Name>(
  name: Called,
  input: Input<Called>,
  everyMs = REFRESH_MS,
): Loaded<Result<Called>> {
  const [loaded, setLoaded] = useState<Loaded<Result<Called>>>({});
  const request = JSON.stringify({ input, language: language.use(), after: changes.use() });

  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const again = (ms: number): void => {
      if (ms) timer = setTimeout(() => (document.hidden ? again(HIDDEN_CHECK_MS) : read()), ms);
    };
    const read = (): void => {
      const started = performance.now();
      call(name, JSON.parse(request).input).then(
        (data) => {
          if (!wanted) return;
          setLoaded({ data });
          const spacing = Math.min((performance.now() - started) * PAUSE_PER_COST, LONGEST_PAUSE_MS);
          again(everyMs && Math.max(everyMs, spacing));
        },
        (error: ApiError) => {
          if (!wanted) return;
          const passing = ["unreachable", "unavailable", "rate-limited", "failed"].includes(error.kind);
          setLoaded(({ data }) => ({ data: passing ? data : undefined, error }));
          again(passing ? RETRY_MS : everyMs);
        },
      );
    };
    read();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name, request, everyMs]);

  return loaded;
}
