import { askCommand } from "./commands/ask.js";
import { authoringCommands } from "./commands/authoring.js";
import { demoCommand } from "./commands/demo.js";
import { hostCommands } from "./commands/hosts.js";
import { libraryCommands } from "./commands/library.js";
import { lifecycleCommands } from "./commands/lifecycle.js";
import { mcpCommand } from "./commands/mcp.js";
import { modelCommands } from "./commands/models.js";
import { reflectionCommands } from "./commands/reflection.js";
import { reviewCommands } from "./commands/review.js";
import { routingCommands } from "./commands/routing.js";
import { runCommands } from "./commands/runs.js";
import { serverCommands } from "./commands/server.js";
import { settingsCommands } from "./commands/settings.js";
import { synonymCommands } from "./commands/synonyms.js";
import { teamCommands } from "./commands/team.js";
import { transcriptCommands } from "./commands/transcripts.js";
import { verificationCommands } from "./commands/verification.js";
import { runProgram } from "./program.js";

await runProgram({
  "Use it in coding agents:": [hostCommands, mcpCommand],
  "Load skills:": [routingCommands, libraryCommands, modelCommands],
  "Write skills:": [authoringCommands, synonymCommands],
  "Run skills:": [runCommands, askCommand],
  "Record what happened:": [transcriptCommands, reflectionCommands],
  "Evolve skills:": [demoCommand, verificationCommands, reviewCommands],
  "Keep the library small:": [lifecycleCommands],
  "Share with a team:": [serverCommands, teamCommands],
  "Settings and help:": [settingsCommands],
});
