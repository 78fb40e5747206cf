import { useEffect, useState } from "react";
import { shared } from "../shell/stored.js";
import { type ApiError, call } from "./client.js";
import type { Input, Name, Result } from "./operations.js";

export interface Loaded<Data> {
  /** The latest answer. It stays while the next is on its way, so lists do not flicker. */
  readonly data?: Data;
  readonly error?: ApiError;
}

const RETRY_MS = 3_000;
const changes = shared(0);

/** Makes every view read again. Call it after changing something. */
export function reload(): void {
  changes.set(changes.get() + 1);
}

/** Calls an operation that only reads: again when its input changes, and every `everyMs` while the tab is in view. */
export function useCall<Called extends Name>(
  name: Called,
  input: Input<Called>,
  everyMs?: number,
): Loaded<Result<Called>> {
  const [loaded, setLoaded] = useState<Loaded<Result<Called>>>({});
  const request = JSON.stringify({ input, after: changes.use() });

  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const again = (ms: number | undefined): void => {
      if (ms) timer = setTimeout(() => (document.hidden ? again(ms) : read()), ms);
    };
    const read = (): void =>
      void call(name, JSON.parse(request).input).then(
        (data) => {
          if (!wanted) return;
          setLoaded({ data });
          again(everyMs);
        },
        (error: ApiError) => {
          if (!wanted) return;
          const passing = ["unreachable", "unavailable", "rate-limited"].includes(error.kind);
          setLoaded(({ data }) => ({ data: passing ? data : undefined, error }));
          again(passing ? RETRY_MS : everyMs);
        },
      );
    read();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [name, request, everyMs]);

  return loaded;
}
