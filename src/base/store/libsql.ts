import { createRequire } from "node:module";
import type Database from "libsql";
import { failed, messageOf } from "../errors.js";
import type { Message } from "../messages/message.js";

/** libsql is native, so a platform or a bundled app may lack it. `explain` says what it was needed for. */
export function loadLibsql(explain: (problem: string) => Message): typeof Database {
  try {
    return createRequire(import.meta.url)("libsql");
  } catch (cause) {
    throw failed(explain(messageOf(cause).split("\n")[0]!), { cause });
  }
}
