import { parseJsonOr } from "../json.js";
import { redact } from "../redact.js";
import { isMessage, mapText, type Text, toMessage } from "./message.js";

/** For a text column: a string as it is, and a message as JSON. Secrets are removed from both. */
export function toStored(text: Text): string {
  const clean = mapText(text, redact);
  return typeof clean === "string" ? clean : JSON.stringify(clean);
}

export function fromStored(stored: string): Text {
  const parsed = stored.startsWith('{"code":') ? parseJsonOr(stored, undefined) : undefined;
  return isMessage(parsed) ? toMessage(parsed) : stored;
}
