import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { command, exampleSkills, inTerminal, scratch } from "../support/scratch.js";

it("gives a person the dashboard's address, and no JSON", async () => {
  const words = ["serve", "--port", "0", "--skills", exampleSkills, "--home", scratch()];
  const child = spawn(process.execPath, [command, ...words], { env: { HOME: process.env.HOME, ...inTerminal() } });
  onTestFinished(() => void child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
      if (output.includes("Ctrl-C")) child.kill();
    });
  }
  await once(child, "close");
  expect(output).toMatch(
    /^Routing goes by keywords alone\..*\s*Dashboard: http:\S+#token=\S+\nCtrl-C stops the server\.\s*$/,
  );
});
