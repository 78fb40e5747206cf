// npm runs this after `npm ci`, and also for `npm install --global .` in a clone where nothing is installed.
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

// The options of the outer command are inherited, and these would install elsewhere or leave out the build's tools.
const inherited = /^npm_config_(global|location|prefix|omit|production|dry_run)$/i;
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !inherited.test(name)));
const npm = (command) => execSync(`npm ${command} --location=project`, { env, stdio: "inherit" });

const isInstalled = (name) => existsSync(`node_modules/${name}`);
const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
const isForDevelopment = isInstalled("esbuild");

if (!Object.keys(devDependencies).every(isInstalled)) npm("ci --include=dev --ignore-scripts --no-audit --no-fund");
npm("run build");
// Without `--install-links`, a global install links to the clone, which should then hold only what the program needs.
if (!isForDevelopment) npm("ci --omit=dev --ignore-scripts --no-audit --no-fund");
