const { accessSync, constants, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { Script } = require("node:vm");
const { crc32 } = require("node:zlib");

/** The cache holds only the functions that have run, and a hook's first few calls are each of another kind. */
const RUNS_CACHED = 6;

/**
 * Runs a bundle with V8's code cache, which saves a one-shot command a quarter of its time. The cache lies beside the
 * bundle, and starts with a checksum of both and a count of runs. Where it cannot be written, the bundle is compiled
 * each time. Returns what the bundle exports.
 */
module.exports = function runCompiled(file) {
  const source = readFileSync(file);
  const cacheFile = `${file}.v8`;
  const checksumOf = (compiled) => Buffer.from(Uint32Array.of(crc32(compiled, crc32(source))).buffer);
  const cache = attempt(() => readFileSync(cacheFile));
  const cachedData = cache?.subarray(0, 4).equals(checksumOf(cache.subarray(8))) ? cache.subarray(8) : undefined;
  const script = new Script(`(function(require,__filename,module){${source}\n})`, {
    filename: file,
    cachedData,
  });
  const runs = cachedData && !script.cachedDataRejected ? cache[4] : 0;
  if (runs < RUNS_CACHED) {
    // By the end, the functions that the command needs have been compiled too.
    process.on("exit", () => {
      attempt(() => {
        accessSync(__dirname, constants.W_OK);
        const compiled = script.createCachedData();
        writeFileSync(
          `${cacheFile}.${process.pid}`,
          Buffer.concat([checksumOf(compiled), Buffer.alloc(4, runs + 1), compiled]),
        );
        renameSync(`${cacheFile}.${process.pid}`, cacheFile);
      });
    });
  }
  const bundle = {};
  script.runInThisContext()(require, file, bundle);
  return bundle.exports;
};

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
