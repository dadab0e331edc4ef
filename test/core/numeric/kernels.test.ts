import fc from "fast-check";
import { Matrix } from "ml-matrix";
import { crossProduct, gram, scaled, squaredRowNorms, triangularFactor } from "../../../src/core/numeric/kernels";
import { inverseRoot } from "../../../src/core/numeric/cholesky";
import { disjointRun } from "../../../src/core/numeric/disjoint";
import { semidefiniteRoot } from "../../../src/core/numeric/triangular";
import { listOf, randomSource } from "../../support/random";

const expectClose = (actual: Matrix, wanted: Matrix) =>
  expect(Matrix.sub(actual, wanted).norm("frobenius")).toBeLessThan(1e-12 * wanted.norm("frobenius"));

test("the blocked kernels agree with plain matrix algebra at every shape", () => {
  const shape = fc.record({
    rows: fc.integer({ min: 1, max: 300 }),
    count: fc.integer({ min: 1, max: 11 }),
    seed: fc.nat(),
  });
  const property = fc.property(shape, ({ rows, count, seed }) => {
    const { normal } = randomSource(seed);
    const [scale, ...columns] = listOf(count + 1, () => Float64Array.from(listOf(rows, normal)));
    const plain = new Matrix(columns).transpose();
    const weighted = plain.clone().mulColumnVector(Array.from(scale));
    const transform = new Matrix(listOf(count, () => listOf(count, normal)));
    const squareOf = (matrix: Matrix) => matrix.transpose().mmul(matrix);
    const moved = weighted.mmul(transform);

    expectClose(squareOf(triangularFactor(scaled(columns, scale))), squareOf(weighted));
    expectClose(gram(scaled(columns, scale), transform), squareOf(moved));
    expectClose(crossProduct(scaled(columns), scaled(columns, scale)), plain.transpose().mmul(weighted));
    expectClose(
      new Matrix([squaredRowNorms(scaled(columns, scale), transform, rows)]),
      new Matrix([Matrix.pow(moved, 2).sum("row")]),
    );
    expectClose(squareOf(semidefiniteRoot(squareOf(plain)).transpose()), squareOf(plain));
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("a wide category gives the same triangle and inverse, wherever it stands and whichever levels are empty", () => {
  const shape = fc.record({
    rows: fc.integer({ min: 60, max: 400 }),
    before: fc.nat(5),
    after: fc.nat(5),
    levels: fc.integer({ min: 34, max: 60 }),
    seed: fc.nat(),
  });
  const property = fc.property(shape, ({ rows, before, after, levels, seed }) => {
    const { normal, uniform } = randomSource(seed);
    const dense = () => Float64Array.from(listOf(rows, normal));
    const codes = listOf(rows, () => Math.floor(uniform() * (levels + 1)));
    const byLevel = listOf(levels, (level) => dense().map((value, row) => (codes[row] === level ? value : 0)));
    const [scale, all] = [dense(), [...listOf(before, dense), ...byLevel, ...listOf(after, dense)]];
    const weighted = new Matrix(all).transpose().mulColumnVector(Array.from(scale));
    const square = weighted.transpose().mmul(weighted);

    expect(disjointRun(scaled(all))).toBeDefined();
    const triangle = triangularFactor(scaled(all, scale));
    expect(triangle.to2DArray().flatMap((row, i) => row.slice(0, i).filter(Boolean))).toEqual([]);
    expectClose(triangle.transpose().mmul(triangle), square);
    expectClose(gram(scaled(all, scale)), square);
    const root = inverseRoot(square.add(Matrix.eye(all.length)));
    expectClose(root.transpose().mmul(square).mmul(root), Matrix.eye(all.length));
  });
  fc.assert(property, { seed: 2, numRuns: 25 });
});
