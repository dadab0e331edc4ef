const { spawnSync } = require("node:child_process");
const path = require("node:path");
const { Matrix, QrDecomposition } = require("ml-matrix");
const { freshCells } = require("./data");
const { PATIENCE_MS, RUNS, medianTime } = require("./measure");

const ONE_THREAD = {
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  VECLIB_MAXIMUM_THREADS: "1",
};

/** RSCRIPT may list several, as PATH does, when the peers are installed in different copies of R. */
const RSCRIPTS = (process.env.RSCRIPT ?? "Rscript").split(path.delimiter);

function timeR(rscript, { kind, rows, predictors, groups = 0 }) {
  const values = [path.join(__dirname, "peers.R"), kind, rows, predictors, groups, RUNS, PATIENCE_MS].map(String);
  const { error, status, stdout, stderr } = spawnSync(rscript, values, {
    env: { ...process.env, ...ONE_THREAD },
    encoding: "utf8",
  });
  if (error?.code === "ENOENT") return [{ name: `R (${rscript})`, time: NaN }];
  if (status !== 0) throw new Error(`${rscript} failed: ${error ?? stderr}`);
  return stdout
    .trim()
    .split(/\r?\n/)
    .map((line) => {
      const [name, time, version] = line.split("\t");
      return { name, time: Number(time), platform: `R ${version}` };
    });
}

/** The coefficients alone, which flatters it. */
function timeMatrixQr(size) {
  const { y, x } = freshCells(size);
  const started = performance.now();
  new QrDecomposition(new Matrix(x.slice(1).map((cells) => [1, ...cells]))).solve(new Matrix(y.slice(1)));
  return performance.now() - started;
}

/** The peers that offer the model, fastest first, and the names of those that are not installed. */
async function timePeers(model) {
  const peers = RSCRIPTS.flatMap((rscript) => timeR(rscript, model));
  // On the wide table it is dozens of times slower than any other, and takes minutes.
  if (model.kind === "classical" && model.predictors <= 20) {
    peers.push({ name: "ml-matrix QR", time: await medianTime(() => timeMatrixQr(model)), platform: "Node" });
  }
  const timed = peers.filter(({ time }) => !Number.isNaN(time)).sort((a, b) => a.time - b.time);
  const missing = new Set(peers.map(({ name }) => name).filter((name) => !timed.some((peer) => peer.name === name)));
  return { timed, missing: [...missing] };
}

module.exports = { timePeers };
