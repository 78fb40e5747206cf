import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { failed } from "../../base/errors.js";
import { isInside } from "../../base/paths.js";
import type { Environment } from "../../base/settings/environment.js";
import { SET_UP_FILES } from "../../hosts/registry.js";
import { messages } from "../messages.js";
import { searchPath } from "./interpreters.js";

export type SandboxName = "bubblewrap" | "seatbelt";

export interface Confinement {
  readonly readable: readonly string[];
  readonly writable: readonly string[];
  /** Exceptions within what is writable. */
  readonly readOnly: readonly string[];
  readonly hidden: readonly string[];
  readonly network: boolean;
}

export interface Sandbox {
  readonly name: SandboxName;
  /** The program and arguments to put in front of a command. */
  prefix(confinement: Confinement): [string, ...string[]];
}

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"];
const CONFIGURATION =
  "alternatives ca-certificates fonts group hosts ld.so.cache localtime matplotlibrc nsswitch.conf passwd pki/tls/certs resolv.conf ssl/certs ssl/openssl.cnf"
    .split(" ")
    .map((name) => join("/etc", name));

const bubblewrap: Sandbox = {
  name: "bubblewrap",
  prefix: ({ readable, writable, readOnly, hidden, network }) => [
    "bwrap",
    ...["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...(network ? ["--share-net"] : []),
    ...["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
    ...[...SYSTEM, ...CONFIGURATION].flatMap((path) => ["--ro-bind-try", path, path]),
    // A later mount covers an earlier one, so each exception follows its rule.
    ...writable.flatMap((path) => ["--bind", path, path]),
    ...hidden.flatMap((path) => ["--tmpfs", path]),
    ...[...readable, ...readOnly].flatMap((path) => ["--ro-bind-try", path, path]),
    "--",
  ],
};

const seatbelt: Sandbox = {
  name: "seatbelt",
  prefix({ readable, writable, readOnly, hidden, network }) {
    const rule = (verb: string, paths: readonly string[]): string =>
      paths.map((path) => `(${verb} (subpath ${JSON.stringify(path)}))`).join("");
    // The last rule that matches wins.
    const profile = [
      "(version 1)(allow default)(deny file-write*)",
      network ? "" : "(deny network*)",
      rule("deny file-read-data", ["/Users", "/Volumes"]),
      rule("allow file-read-data file-write*", [...writable, "/dev"]),
      rule("deny file-read-data file-write*", hidden),
      rule("deny file-write*", [...readable, ...readOnly]),
      rule("allow file-read-data", readable),
    ];
    return ["/usr/bin/sandbox-exec", "-p", profile.join("")];
  },
};

const BY_PLATFORM: Partial<Record<NodeJS.Platform, Sandbox>> = { linux: bubblewrap, darwin: seatbelt };

const probes = new Map<string | undefined, Promise<boolean>>();

/** The system's sandbox, if it works here and the `sandbox` setting wants it. */
export async function findSandbox({ settings, variables }: Environment): Promise<Sandbox | undefined> {
  if (settings.sandbox === "off") return undefined;
  const sandbox = BY_PLATFORM[process.platform];
  if (sandbox && !probes.has(variables.PATH)) probes.set(variables.PATH, works(sandbox, searchPath(variables)));
  if (await probes.get(variables.PATH)) return sandbox;
  if (settings.sandbox === "auto") return undefined;
  throw failed(messages.noSandbox());
}

/** Being installed is not enough: containers often forbid the namespaces. */
function works(sandbox: Sandbox, PATH: string): Promise<boolean> {
  const [program, ...options] = sandbox.prefix({
    readable: [],
    writable: [],
    readOnly: [],
    hidden: [],
    network: false,
  });
  return promisify(execFile)(program, [...options, "/usr/bin/env"], { env: { PATH }, cwd: "/", timeout: 30_000 }).then(
    () => true,
    () => false,
  );
}

/** What a script may do: change the working folder and its own scratch folder, and read `readable`. */
export function confine(
  environment: Environment,
  cwd: string,
  scratch: string,
  readable: readonly string[],
): Confinement {
  return {
    // An interpreter's prefix can be as wide as the user's home.
    readable: readable.filter((path) => !isInside(path, environment.userHome) && !isInside(path, cwd)),
    writable: [cwd, scratch],
    readOnly: SET_UP_FILES.map((name) => join(cwd, name)),
    hidden: isInside(cwd, environment.home) && cwd !== environment.home ? [environment.home] : [],
    network: environment.settings.scriptNetwork,
  };
}
