import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { tryOr } from "../base/errors.js";

/** A package of the npm registry. The tests compare version and hash with the lock file. */
export interface PinnedPackage {
  readonly name: string;
  readonly version: string;
  readonly integrity: string;
}

/** A build of ONNX Runtime. */
export interface Runtime extends PinnedPackage {
  /** The one package that it needs. */
  readonly common: PinnedPackage;
  /** Whether this machine needs a file of the package. */
  needs(path: string): boolean;
  /** The size of the download. */
  readonly megabytes: number;
}

const BINARIES = `bin/napi-v3/${process.platform}/${process.arch}/`;

/** The last release that holds all its binaries and needs no install script. */
export const NATIVE: Runtime = {
  name: "onnxruntime-node",
  version: "1.17.0",
  integrity: "sha512-pRxdqSP3a6wtiFVkVX1V3/gsEMwBRUA9D2oYmcN3cjF+j+ILS+SIY2L7KxdWapsG6z64i5rUn8ijFZdIvbojBg==",
  common: {
    name: "onnxruntime-common",
    version: "1.17.0",
    integrity: "sha512-Vq1remJbCPITjDMJ04DA7AklUTnbYUp4vbnm6iL7ukSt+7VErH0NGYfekRSTjxxurEtX7w41PFfnQlE6msjPJw==",
  },
  needs: (path) => !path.startsWith("bin/") || path.startsWith(BINARIES),
  megabytes: 33,
};

/** WebAssembly is several times slower, but runs on any system and knows newer graphs. */
export const PORTABLE: Runtime = {
  name: "onnxruntime-web",
  version: "1.31.1",
  integrity: "sha512-5GeH+bWQ+HxM10z7erGlsWqryrwMbSvm/1tkIsKTT48g0fI19VXVVC435t4t7VsPdSQeS7NmuZPXrQ73k82URw==",
  common: {
    name: "onnxruntime-common",
    version: "1.31.1",
    integrity: "sha512-F+nnYNiQtmNJ95V6R/isBJqiVpdANCrsMEg1OaF+Bkbl3GAtzWLR7Ng17Ld0QtYtYJyotOHPJzOQn1Y6PLZjpg==",
  },
  needs: (path) => /^(package\.json|dist\/ort\.node\.min\.js|dist\/ort-wasm-simd-threaded\.(mjs|wasm))$/.test(path),
  megabytes: 35,
};

/** Where `model pull` puts a runtime. Machines of several kinds may share one folder of models. */
export const pulledFolder = (models: string, { name, version }: Runtime): string =>
  join(models, "runtime", `${name}-${version}-${process.platform}-${process.arch}`);

/** Where the runtime lies if it is installed as an ordinary package. */
export const installedCopy = ({ name }: Runtime): string | undefined =>
  tryOr(() => createRequire(import.meta.url).resolve(name), undefined);

/** The paths that a runtime can be loaded from. An app's own copy comes first, as two would clash in one process. */
export function copiesOf(runtime: Runtime, models: string): string[] {
  const paths = [installedCopy(runtime), join(pulledFolder(models, runtime), "node_modules", runtime.name)];
  return paths.filter((path): path is string => path !== undefined && existsSync(path));
}

export const hasRuntime = (models: string): boolean =>
  [NATIVE, PORTABLE].some((runtime) => copiesOf(runtime, models).length > 0);
