import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { failed, textOf } from "../base/errors.js";
import { readTextIfPresent, rename } from "../base/files.js";
import { newId } from "../base/hash.js";
import { runProcess } from "../base/run-process.js";
import { inScratch } from "../base/scratch.js";
import type { Environment } from "../base/settings/environment.js";
import { modelsFolder } from "./find-embedder.js";
import { messages } from "./pull-messages.js";
import { installedCopy, type PinnedPackage, pulledFolder, type Runtime } from "./runtime-packages.js";

/** Holds the hash of what was unpacked, by which a later pull finds damage. */
const CHECKSUM = "checksum";
const NPM_SECONDS = 3_600;

/** Fetches this machine's part of a runtime, unless it is installed as a package, or pulled and whole. */
export async function pullRuntime(environment: Environment, runtime: Runtime): Promise<void> {
  const folder = pulledFolder(modelsFolder(environment), runtime);
  if (installedCopy(runtime) || isWhole(folder)) return;

  const total = runtime.megabytes;
  const report = (done: number): void =>
    environment.progress({ activity: messages.fetching({ name: runtime.name }), done, total });
  report(0);
  const part = `${folder}.${newId()}.part`;
  try {
    await unpack(environment, runtime, part, runtime.needs);
    await unpack(environment, runtime.common, part, () => true);
    writeFileSync(join(part, CHECKSUM), checksumOf(part));
    // Another pull may have finished meanwhile.
    if (isWhole(folder)) return;
    rmSync(folder, { recursive: true, force: true });
    rename(part, folder);
  } finally {
    rmSync(part, { recursive: true, force: true });
    report(total);
  }
}

/** npm does the fetching, as only it knows the user's registry, credentials, proxy and certificates. */
function unpack(
  { variables, trusted, project }: Environment,
  pinned: PinnedPackage,
  folder: string,
  needs: Runtime["needs"],
): Promise<void> {
  const name = `${pinned.name}@${pinned.version}`;
  return inScratch(async (scratch) => {
    // A stranger's .npmrc could send the user's variables to any server. With this file, npm looks no further up.
    writeFileSync(join(scratch, "package.json"), "{}");
    const command = ["npm", "pack", name, "--pack-destination", scratch, "--ignore-scripts", "--loglevel=error"];
    const options = { cwd: trusted ? project : scratch, env: variables, seconds: NPM_SECONDS, maxCharacters: 2_000 };
    const { exitCode, stderr } = await runProcess(command, options).catch((cause: unknown) => {
      throw failed(messages.npmFailed({ name, problem: textOf(cause) }), { cause });
    });
    if (exitCode !== 0) throw failed(messages.npmFailed({ name, problem: stderr.trim() }));

    const file = join(scratch, `${pinned.name}-${pinned.version}.tgz`);
    const integrity = `sha512-${createHash("sha512").update(readFileSync(file)).digest("base64")}`;
    if (integrity !== pinned.integrity) throw failed(messages.wrongPackage({ name }));
    const cwd = join(folder, "node_modules", pinned.name);
    mkdirSync(cwd, { recursive: true });
    const filter = (path: string): boolean => needs(path.replace("package/", ""));
    await extract({ file, cwd, strip: 1, strict: true, preserveOwner: false, filter });
  });
}

const isWhole = (folder: string): boolean =>
  existsSync(join(folder, "node_modules")) && readTextIfPresent(join(folder, CHECKSUM)) === checksumOf(folder);

function checksumOf(folder: string): string {
  const top = join(folder, "node_modules");
  const hash = createHash("sha256");
  for (const path of readdirSync(top, { recursive: true, encoding: "utf8" }).sort()) {
    if (statSync(join(top, path)).isFile()) hash.update(path).update(readFileSync(join(top, path)));
  }
  return hash.digest("hex");
}
