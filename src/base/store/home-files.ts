export interface HomeEntry {
  /** For the manual. */
  readonly holds: string;
  /** The number that its files carry, or what else tells one format from another. */
  readonly format?: number | "migrations" | "release" | "build";
  /** It can quote a user. `forget` deletes each such file that may do so, or makes it anew from the database. */
  readonly userText?: "deleted" | "rebuilt";
  /** The daily sweep removes what killed processes left in it, or else whole folders in it that have gone unused. */
  readonly swept?: "leftovers" | "unused";
  /** Past this many folders, the least recently used count as unused. */
  readonly mostKept?: number;
}

/**
 * Every file and folder in the home. Sweeping, `forget` and the manual follow this list, and a test holds it to the
 * code. A backup holds the database and the skills, and none of the rest.
 */
export const homeFiles: Readonly<Record<string, HomeEntry>> = {
  "repertoire.db": { holds: "The tables, unless they are in PostgreSQL", format: "migrations" },
  "settings.json": { holds: "The user's settings" },
  "mcp.json": { holds: "The MCP servers for `ask`" },
  "trusted.json": { holds: "Trusted project folders", format: 1 },
  "projects.json": { holds: "How to know each project again after a move", format: 1 },
  "installed.json": { holds: "What `install` changed in each host", format: 1 },
  "hook.log": { holds: "Problems in hooks", format: 1, userText: "deleted" },
  "hook.log.old": { holds: "Earlier ones", format: 1, userText: "deleted" },
  journal: { holds: "Records on their way to the database", format: 1, userText: "deleted", swept: "leftovers" },
  outbox: { holds: "Records on their way to a team", format: 1, userText: "deleted", swept: "leftovers" },
  sessions: { holds: "What each host session was sent", format: 1, userText: "deleted", swept: "leftovers" },
  conversations: { holds: "What `ask` can resume", format: 1, userText: "deleted", swept: "leftovers" },
  answers: { holds: "What a calling agent answered", userText: "deleted", swept: "unused" },
  announcements: { holds: "Proposals to tell the user of", format: 1, swept: "leftovers" },
  writing: { holds: "The moves left of a change to a skill", format: 1, swept: "leftovers" },
  warm: { holds: "The warm process's address and socket", format: "build", swept: "leftovers" },
  program: { holds: "The copy of Repertoire that the coding agents run" },
  plugins: { holds: "The plugins that `install` wrote for them" },
  build: { holds: "A plugin's build of Repertoire, with its log" },
  team: { holds: "The local copy of a team's skills", format: 1 },
  models: { holds: "Pulled embedding models", format: 1 },
  cache: { holds: "What can be made again", swept: "leftovers" },
  // A new worktree a day adds up.
  "cache/libraries": {
    holds: "Indexes, for each set of skill folders",
    format: "release",
    swept: "unused",
    mostKept: 50,
  },
  "cache/versions": { holds: "Checked-out versions of skills", swept: "unused" },
  "cache/vectors": { holds: "The skills' vectors", format: 1 },
  "cache/prepared": { holds: "Tables made from a local model" },
  "cache/experience": { holds: "What routing has learned", format: "release", userText: "rebuilt" },
  "cache/taught": { holds: "Which marks that includes", format: "release" },
  "cache/probation.json": { holds: "Which candidates serve", format: 1 },
  "cache/judged.json": { holds: "What a model has judged for `learn`" },
  "cache/run-tokens": { holds: "What each agent's latest trials cost, for estimates" },
  "cache/model-hint": { holds: "That `model pull` was suggested" },
  "cache/swept": { holds: "When the home was last swept" },
};
