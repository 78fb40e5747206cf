import type { ReactNode } from "react";
import { personal } from "./stored.js";

const SHOWN_MS = 5_000;
const message = personal("");
let timer: ReturnType<typeof setTimeout> | undefined;

/** Tells the user, and a screen reader, that something is done. */
export function announce(text: string): void {
  message.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => message.set(""), SHOWN_MS);
}

export function Toast(): ReactNode {
  const text = message.use();
  return (
    <div className="toast" role="status">
      {text && <p>{text}</p>}
    </div>
  );
}
