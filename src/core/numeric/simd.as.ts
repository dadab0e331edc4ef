// AssemblyScript, compiled to WebAssembly SIMD. A block is ROWS rows of doubles stored by column, small enough to stay
// in the processor's cache; a matrix is stored by row. Arguments are byte addresses. Every loop takes four columns at a
// time, so the caller pads the width of blocks and matrices with zeros to a multiple of four.

export const ROWS: i32 = 128;
const COLUMN: usize = ROWS * 8;

// These are declared as functions so that they are inlined: an arrow function is called through a table.
function sum(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

function plusProduct(total: v128, a: v128, b: v128): v128 {
  return f64x2.add(total, f64x2.mul(a, b));
}

function entry(matrix: usize, width: usize, row: usize, column: usize): usize {
  return matrix + (row * width + column) * 8;
}

function dot(a: usize, b: usize): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  for (let at: usize = 0; at < COLUMN; at += 32) {
    even = plusProduct(even, v128.load(a + at), v128.load(b + at));
    odd = plusProduct(odd, v128.load(a + at, 16), v128.load(b + at, 16));
  }
  return sum(f64x2.add(even, odd));
}

/** As most indicators of a wide category are, within any one block. */
function isZero(column: usize): bool {
  for (let at: usize = 0; at < COLUMN; at += 16) if (v128.any_true(v128.load(column + at))) return false;
  return true;
}

/** totals[0..3] += v'c for the four columns c that start at `columns`. */
function addFourDots(v: usize, columns: usize, totals: usize): void {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  for (let at: usize = 0; at < COLUMN; at += 32) {
    const x = v128.load(v + at);
    const y = v128.load(v + at, 16);
    const c = columns + at;
    s0 = f64x2.add(s0, plusProduct(f64x2.mul(x, v128.load(c)), y, v128.load(c, 16)));
    s1 = f64x2.add(s1, plusProduct(f64x2.mul(x, v128.load(c, COLUMN)), y, v128.load(c, COLUMN + 16)));
    s2 = f64x2.add(s2, plusProduct(f64x2.mul(x, v128.load(c, 2 * COLUMN)), y, v128.load(c, 2 * COLUMN + 16)));
    s3 = f64x2.add(s3, plusProduct(f64x2.mul(x, v128.load(c, 3 * COLUMN)), y, v128.load(c, 3 * COLUMN + 16)));
  }
  store<f64>(totals, load<f64>(totals) + sum(s0));
  store<f64>(totals, load<f64>(totals, 8) + sum(s1), 8);
  store<f64>(totals, load<f64>(totals, 16) + sum(s2), 16);
  store<f64>(totals, load<f64>(totals, 24) + sum(s3), 24);
}

/** c += factors[0..3] · v for the four columns c that start at `columns`. */
function addFourMultiples(v: usize, columns: usize, factors: usize): void {
  const f0 = v128.load64_splat(factors);
  const f1 = v128.load64_splat(factors, 8);
  const f2 = v128.load64_splat(factors, 16);
  const f3 = v128.load64_splat(factors, 24);
  for (let at: usize = 0; at < COLUMN; at += 32) {
    const x = v128.load(v + at);
    const y = v128.load(v + at, 16);
    const c = columns + at;
    v128.store(c, plusProduct(v128.load(c), f0, x));
    v128.store(c, plusProduct(v128.load(c, 16), f0, y), 16);
    v128.store(c, plusProduct(v128.load(c, COLUMN), f1, x), COLUMN);
    v128.store(c, plusProduct(v128.load(c, COLUMN + 16), f1, y), COLUMN + 16);
    v128.store(c, plusProduct(v128.load(c, 2 * COLUMN), f2, x), 2 * COLUMN);
    v128.store(c, plusProduct(v128.load(c, 2 * COLUMN + 16), f2, y), 2 * COLUMN + 16);
    v128.store(c, plusProduct(v128.load(c, 3 * COLUMN), f3, x), 3 * COLUMN);
    v128.store(c, plusProduct(v128.load(c, 3 * COLUMN + 16), f3, y), 3 * COLUMN + 16);
  }
}

/** column *= scale, row by row. */
export function scaleColumn(column: usize, scale: usize): void {
  for (let at: usize = 0; at < COLUMN; at += 16) {
    v128.store(column + at, f64x2.mul(v128.load(column + at), v128.load(scale + at)));
  }
}

/**
 * Replaces the upper triangle R by that of the QR decomposition of R stacked on the block, which is destroyed.
 * Column j's Householder reflector is u = (R[j,j] − β, block column j), with β = ∓‖(R[j,j], block column j)‖.
 * The block and R need three zero columns after the last of `count`; `work` holds four doubles.
 */
export function fold(block: usize, count: usize, r: usize, width: usize, work: usize): void {
  for (let j: usize = 0; j < count; j++) {
    const v = block + j * COLUMN;
    const below = dot(v, v);
    if (below < f64.MIN_NORMAL_VALUE) continue;
    const diagonal = load<f64>(entry(r, width, j, j));
    const beta = -copysign(sqrt(diagonal * diagonal + below), diagonal);
    const head = diagonal - beta;
    const inverse = 1 / (beta * head);
    store<f64>(entry(r, width, j, j), beta);
    for (let first = j + 1; first < count; first += 4) {
      const top = entry(r, width, j, first);
      const columns = block + first * COLUMN;
      for (let at: usize = 0; at < 32; at += 8) store<f64>(work + at, head * load<f64>(top + at));
      addFourDots(v, columns, work);
      for (let at: usize = 0; at < 32; at += 8) {
        const factor = load<f64>(work + at) * inverse;
        store<f64>(work + at, factor);
        store<f64>(top + at, load<f64>(top + at) + factor * head);
      }
      addFourMultiples(v, columns, work);
    }
  }
}

/** product += left'right. When the two are one block, only the upper triangle is complete. */
export function addProduct(left: usize, leftCount: usize, right: usize, width: usize, product: usize): void {
  for (let i: usize = 0; i < leftCount; i++) {
    if (isZero(left + i * COLUMN)) continue;
    for (let first = left === right ? i & ~3 : 0; first < width; first += 4) {
      addFourDots(left + i * COLUMN, right + first * COLUMN, entry(product, width, i, first));
    }
  }
}

/** result = block × matrix, skipping the matrix's zeros, so that a triangle costs half. */
export function multiply(block: usize, count: usize, matrix: usize, width: usize, result: usize): void {
  memory.fill(result, 0, width * COLUMN);
  for (let i: usize = 0; i < count; i++) {
    if (isZero(block + i * COLUMN)) continue;
    for (let first: usize = 0; first < width; first += 4) {
      const factors = entry(matrix, width, i, first);
      if (v128.any_true(v128.or(v128.load(factors), v128.load(factors, 16)))) {
        addFourMultiples(block + i * COLUMN, result + first * COLUMN, factors);
      }
    }
  }
}

/** squares = the sum of squares of each row of the block. */
export function squareRows(block: usize, count: usize, squares: usize): void {
  memory.fill(squares, 0, COLUMN);
  for (let column = block; column < block + count * COLUMN; column += COLUMN) {
    for (let at: usize = 0; at < COLUMN; at += 16) {
      const x = v128.load(column + at);
      v128.store(squares + at, plusProduct(v128.load(squares + at), x, x));
    }
  }
}
