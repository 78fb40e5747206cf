import { parseJsonOr } from "../json.js";
import { redact } from "../redact.js";
import { catalogue } from "./catalogue.js";
import { isMessage, mapText, type Text, toMessage } from "./message.js";

/** What `forget` leaves in a text column. */
export const FORGOTTEN = "(forgotten)";

const messages = catalogue("stored", { forgotten: { en: FORGOTTEN, zh: "（已清除）" } });

/** For a text column: a string as it is, and a message as JSON. Secrets are removed from both. */
export function toStored(text: Text): string {
  const clean = mapText(text, redact);
  return typeof clean === "string" ? clean : JSON.stringify(clean);
}

export function fromStored(stored: string): Text {
  if (stored === FORGOTTEN) return messages.forgotten();
  const parsed = stored.startsWith('{"code":') ? parseJsonOr(stored, undefined) : undefined;
  return isMessage(parsed) ? toMessage(parsed) : stored;
}
