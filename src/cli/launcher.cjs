#!/usr/bin/env node
const command = process.argv[2];
if (command === "hook") require("./hook.cjs");
else if (command === "route" || command === "context") require("./route.cjs");
else import("./cli.js");
