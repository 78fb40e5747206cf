// Usage: commits.mjs [SINCE]. Prints the commits since a revision (default: the last tag), grouped by kind.
import { spawnSync } from "node:child_process";

const KINDS = [
  ["Breaking changes", /^\w+(?:\(.*?\))?!:|\nBREAKING[ -]CHANGE/],
  ["Features", /^(?:feat|add|support)\b|^(?:新增|添加|支持)/i],
  ["Fixes", /^(?:fix(?:e[sd])?|repair|correct)\b|^修[复正]/i],
  ["Other", /^/],
];

const git = (...args) => spawnSync("git", args, { encoding: "utf8", maxBuffer: 1 << 28 });
const since = process.argv[2] ?? git("describe", "--tags", "--abbrev=0").stdout?.trim();
const log = git("log", "--no-merges", "-z", "--format=%s (%h)%n%b", "--end-of-options", since ? `${since}..` : "HEAD");
if (log.status !== 0) {
  console.error(log.error ? `Cannot run git: ${log.error.message}` : log.stderr.trim());
  process.exit(1);
}

const commits = log.stdout.split("\0").filter(Boolean);
console.log(`${commits.length} commits since ${since || "the beginning"}.`);
for (const kind of KINDS) {
  const own = commits.filter((commit) => KINDS.find(([, pattern]) => pattern.test(commit)) === kind);
  if (own.length > 0) console.log(`\n## ${kind[0]}\n\n${own.map((commit) => `- ${commit.split("\n")[0]}`).join("\n")}`);
}
