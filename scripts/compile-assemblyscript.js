// Turns an AssemblyScript file (*.as.ts) into a module that exports its WebAssembly bytes.
// It serves as a webpack loader and as a jest transform.
const { execFileSync } = require("node:child_process");
const { mkdtempSync, readFileSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");

const COMPILER = path.join(path.dirname(require.resolve("assemblyscript/package.json")), "bin", "asc.js");
const FLAGS = ["-O3", "--enable", "simd", "--runtime", "stub", "--noAssert", "--importMemory"];

function compile(file) {
  const folder = mkdtempSync(path.join(tmpdir(), "kernels-"));
  try {
    const output = path.join(folder, "kernels.wasm");
    execFileSync(process.execPath, [COMPILER, path.basename(file), ...FLAGS, "-o", output], {
      cwd: path.dirname(file),
    });
    return `module.exports = new Uint8Array([${readFileSync(output).join()}]);`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

module.exports = function load() {
  return compile(this.resourcePath);
};
module.exports.process = (_source, file) => ({ code: compile(file) });
