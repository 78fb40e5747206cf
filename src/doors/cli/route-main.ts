import { routingCommands } from "./commands/routing.js";
import { runProgram } from "./program.js";

void runProgram({ "Load skills:": [routingCommands] });
