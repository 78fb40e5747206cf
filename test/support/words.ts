import { withAdvice } from "../../src/base/messages/message.js";
import { worded } from "../../src/base/messages/worded.js";

/** The same function, whose result has its messages as `--json` prints them. */
export const inEnglish =
  (work) =>
  async (...given) =>
    worded(await work(...given), (text) => withAdvice(text, "en"));
