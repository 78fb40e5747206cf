// What the examples share: a library, a model's address, and two ordinary tools for the working folder.
import { readFile, writeFile } from "node:fs/promises";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { openLibrary } from "repertoire";
import { z } from "zod";

export const request = process.argv[2] ?? "分析 feedback.csv 里的用户反馈";
export const { MODEL: modelName, MODEL_URL: baseURL, MODEL_KEY: apiKey = "none" } = process.env;
if (!modelName || !baseURL) throw new Error("Set MODEL and MODEL_URL, and MODEL_KEY if the server needs one.");

export const library = await openLibrary({ skills: [fileURLToPath(new URL("../skills", import.meta.url))] });

export const conversation = await library.conversation({
  approveScript: ({ skill }) => skill === "user-feedback-analysis",
  onEvent: (event) => console.error(event),
});

export const fileTools = [
  {
    name: "read_file",
    description: "Reads a file in the working folder.",
    schema: z.object({ path: z.string() }),
    execute: ({ path }) => readFile(basename(path), "utf8"),
  },
  {
    name: "write_file",
    description: "Writes a file in the working folder.",
    schema: z.object({ path: z.string(), content: z.string() }),
    execute: ({ path, content }) => writeFile(basename(path), content).then(() => "Written."),
  },
];
