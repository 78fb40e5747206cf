import { useSyncExternalStore } from "react";

export interface Shared<Value> {
  get(): Value;
  set(value: Value): void;
  /** A hook: the component is drawn again when the value changes. */
  use(): Value;
}

/** A value that any part of the page can read and set. */
export function shared<Value>(initial: Value, onSet?: (value: Value) => void): Shared<Value> {
  let current = initial;
  const listeners = new Set<() => void>();
  const get = (): Value => current;
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  return {
    get,
    set(value) {
      current = value;
      onSet?.(value);
      for (const listener of listeners) listener();
    },
    use: function useShared() {
      return useSyncExternalStore(subscribe, get);
    },
  };
}

const resets: (() => void)[] = [];

/** A shared value that the next person to sign in must not find. */
export function personal<Value>(initial: Value): Shared<Value> {
  const value = shared(initial);
  resets.push(() => value.set(initial));
  return value;
}

export function forgetPerson(): void {
  for (const reset of resets) reset();
}

/** A shared text that outlives a reload. */
export function stored(storage: Storage, name: string, fallback: string): Shared<string> {
  const key = `repertoire.${name}`;
  return shared(storage.getItem(key) ?? fallback, (value) => storage.setItem(key, value));
}
