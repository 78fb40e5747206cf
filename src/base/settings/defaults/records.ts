import { count, flag, number, text } from "../setting.js";

export const storage = {
  database: text("", "A PostgreSQL URL to use in place of the SQLite file in the home.", {
    variable: "REPERTOIRE_DATABASE",
  }),
  logRequests: flag(true, "Keep routed requests, with secrets removed, for `doctor`, `stats` and `cleanup`."),
};

export const transcripts = {
  maxTranscriptRecordBytes: count(32 * 2 ** 20, "The longest transcript record that `import` reads.", { min: 1 }),
  retentionDays: count(180, "Days after which stored text is removed, leaving its counts. 0 keeps it until `forget`."),
  correctionRepeats: count(2, "How often the user must make one correction before it becomes a proposal.", { min: 2 }),
  correctionSimilarity: number(0.5, "The share of their words that two corrections must have in common to be one.", {
    max: 1,
  }),
  correctionReach: count(3, "For how many further turns a skill counts as in use, if no other takes its place."),
};
