import { lazy } from "../../base/lazy.js";
import { userLanguage } from "../../base/messages/language.js";
import { type Text, withAdvice } from "../../base/messages/message.js";

export const language = lazy(() => userLanguage("auto", process.env));

/** Words text for the person at the terminal. */
export const say = (text: Text): string => (typeof text === "string" ? text : withAdvice(text, language()));

/** `--json` is the same under every locale. */
export const sayToScript = (text: Text): string => withAdvice(text, "en");
