const { accessSync, constants, readFileSync, renameSync, writeFileSync } = require("node:fs");
const { Script } = require("node:vm");
const { crc32 } = require("node:zlib");

/**
 * Runs a bundle from V8's compiled form of it, which saves a one-shot command a quarter of its time. That form is kept
 * beside the bundle, behind a checksum of both. Where it cannot be kept, the bundle is compiled each time.
 */
module.exports = function runCompiled(file) {
  const source = readFileSync(file);
  const keptFile = `${file}.v8`;
  const checksumOf = (compiled) => Buffer.from(Uint32Array.of(crc32(compiled, crc32(source))).buffer);
  const kept = attempt(() => readFileSync(keptFile));
  const cachedData = kept?.subarray(0, 4).equals(checksumOf(kept.subarray(4))) ? kept.subarray(4) : undefined;
  const script = new Script(`(function(require,__filename,importModule){${source}\n})`, { filename: file, cachedData });
  if (!cachedData || script.cachedDataRejected) {
    // By the end, the functions that the command needs have been compiled too.
    process.on("exit", () => {
      attempt(() => {
        accessSync(__dirname, constants.W_OK);
        const compiled = script.createCachedData();
        writeFileSync(`${keptFile}.${process.pid}`, Buffer.concat([checksumOf(compiled), compiled]));
        renameSync(`${keptFile}.${process.pid}`, keptFile);
      });
    });
  }
  script.runInThisContext()(require, file, (name) => import(name));
};

function attempt(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}
