#!/usr/bin/env node
const words = process.argv.slice(2);
const takesValue = (word) => word === "--home" || word === "--skills";
const command = words.find((word, index) => !word.startsWith("-") && !takesValue(words[index - 1]));
const wantsHelp = words.includes("--help") || words.includes("-h");

if (command === "hook" && !wantsHelp) require("./hook.cjs");
else if ((command === "route" || command === "context") && !wantsHelp)
  require("./run-compiled.cjs")(require.resolve("./route.cjs"));
else import("./cli.js");
