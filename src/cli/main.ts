import { libraryCommands } from "./commands/library.js";
import { reflectionCommands } from "./commands/reflection.js";
import { routingCommands } from "./commands/routing.js";
import { serverCommands } from "./commands/server.js";
import { runProgram } from "./program.js";

await runProgram([routingCommands, libraryCommands, reflectionCommands, serverCommands]);
