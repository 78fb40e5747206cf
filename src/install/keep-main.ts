import { copyProgram } from "./program-copy.js";

// A plugin that the user installed by the host's own command runs this, with the home.
copyProgram({ home: process.argv[2]!, variables: process.env });
