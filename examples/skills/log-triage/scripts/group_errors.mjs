// Usage: group_errors.mjs FILE [PATTERN]. Groups a log's error lines that differ only in numbers and ids.
import { open } from "node:fs/promises";

const SHOWN = 20;

async function groupErrors(path, pattern = "error|exception|fatal|panic|错误|异常") {
  const isError = new RegExp(pattern, "i");
  const groups = new Map();
  let number = 0;
  for await (const line of (await open(path)).readLines()) {
    number++;
    if (!isError.test(line)) continue;
    const example = line.trim().slice(0, 300);
    const shape = example.replace(/\b[\da-f-]{8,}\b|\d+/gi, "#");
    const group = groups.get(shape) ?? { count: 0, first: number, example };
    groups.set(shape, { ...group, count: group.count + 1, last: number });
  }
  const frequent = [...groups.values()].sort((a, b) => b.count - a.count).slice(0, SHOWN);
  return { lines: number, kinds: groups.size, earliest: groups.values().next().value, frequent };
}

try {
  if (!process.argv[2]) throw new Error("Name the log file.");
  console.log(JSON.stringify(await groupErrors(process.argv[2], process.argv[3]), null, 2));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
