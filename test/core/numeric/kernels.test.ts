import fc from "fast-check";
import { Matrix } from "ml-matrix";
import { crossProduct, gram, scaled, squaredRowNorms, triangularFactor } from "../../../src/core/numeric/kernels";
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
