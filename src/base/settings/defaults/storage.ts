import { flag, text } from "../setting.js";

export const storage = {
  database: text("", "A PostgreSQL URL to use in place of the SQLite file in the home.", {
    variable: "REPERTOIRE_DATABASE",
  }),
  logRequests: flag(true, "Keep routed requests, with secrets removed, for `doctor`, `stats` and `cleanup`."),
};
