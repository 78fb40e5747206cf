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
  /** The file that does the work. */
  readonly binary: string;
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
  binary: `${BINARIES}onnxruntime_binding.node`,
  needs: (path) => !path.startsWith("bin/") || path.startsWith(BINARIES),
  megabytes: 35,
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
  binary: "dist/ort-wasm-simd-threaded.wasm",
  needs: (path) => /^(package\.json|dist\/ort\.node\.min\.js|dist\/ort-wasm-simd-threaded\.(mjs|wasm))$/.test(path),
  megabytes: 35,
};
