import { useEffect, useRef, useState } from "react";

const HOLD_MS = 3_000;

const isTyping = (): boolean => document.activeElement?.matches("input:not(:placeholder-shown)") ?? false;

/**
 * Keeps the first value given to `hold` until the person has paused. New prompts would otherwise move a row from
 * under the pointer, or push it off the page with what was typed in it.
 */
export function useHold<Value>(): [held: Value | undefined, hold: (value: Value) => void] {
  const [held, setHeld] = useState<Value>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  function hold(value: Value): void {
    setHeld((earlier) => earlier ?? value);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => (isTyping() ? hold(value) : setHeld(undefined)), HOLD_MS);
  }
  return [held, hold];
}
