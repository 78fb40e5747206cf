import { activityCommands } from "./commands/activity.js";
import { askCommand } from "./commands/ask.js";
import { authoringCommands } from "./commands/authoring.js";
import { agentCommands, hostCommands } from "./commands/hosts.js";
import { learningCommands } from "./commands/learning.js";
import { libraryCommands } from "./commands/library.js";
import { lifecycleCommands } from "./commands/lifecycle.js";
import { recordCommands } from "./commands/records.js";
import { reviewCommands } from "./commands/review.js";
import { routingCommands } from "./commands/routing.js";
import { runCommands } from "./commands/runs.js";
import { serveCommand, tokenCommands } from "./commands/server.js";
import { settingsCommands } from "./commands/settings.js";
import { synonymCommands } from "./commands/synonyms.js";
import { teachingCommands } from "./commands/teaching.js";
import { teamCommands } from "./commands/team.js";
import { demoCommand, verificationCommands } from "./commands/verification.js";
import type { Sections } from "./program.js";

/** Every command, by its heading in the help. */
export const sections: Sections = {
  "Use it in coding agents:": [hostCommands, agentCommands],
  "Load skills:": [routingCommands, libraryCommands],
  "Improve routing:": [teachingCommands],
  "Write skills:": [authoringCommands, synonymCommands],
  "Run skills:": [runCommands, askCommand],
  "Record what happened:": [activityCommands, recordCommands],
  "Evolve skills:": [learningCommands, demoCommand, verificationCommands, reviewCommands],
  "Keep the library small:": [lifecycleCommands],
  "Share with a team:": [serveCommand, tokenCommands, teamCommands],
  "Settings and help:": [settingsCommands],
};
