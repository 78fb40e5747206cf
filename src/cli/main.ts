import { libraryCommands } from "./commands/library.js";
import { routingCommands } from "./commands/routing.js";
import { runProgram } from "./program.js";

await runProgram([routingCommands, libraryCommands]);
