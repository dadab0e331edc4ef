// CR2 (Bell and McCaffrey, 2002), as in R's clubSandwich: each cluster's residuals are stretched by as much as the fit
// has shrunk them, and each quantity gets the degrees of freedom of the clusters that it rests on.
import { denseOf, multiplied, rowsOf, stacked, transposed } from "../numeric/dense";
import { scaled, triangularFactor } from "../numeric/kernels";
import { invertUpper } from "../numeric/triangular";
import { times } from "../numeric/vectors";
import { clusterBlocks, type WorkingRegression } from "./cluster-blocks";
import { clustered } from "./clustered";
import type { Meat, MeatInputs } from "./meat";
import { degreesOfEach, jointDegrees } from "./satterthwaite";

/** A likelihood's rows are scaled to one variance. Weights in least squares stay weights, as clubSandwich takes them. */
function workingRegression({ design, fit, precision }: MeatInputs): WorkingRegression {
  const scores = precision.scores();
  const [equation] = design.equations;
  const spreads = precision.information?.().map(Math.sqrt);
  const weights = spreads ? undefined : (fit.leastSquares ?? equation).weights;
  const divisors = spreads ?? weights;
  const columns = scores.map(({ values }) => times(values, spreads));
  const triangle = () => triangularFactor(scaled(columns, weights?.map(Math.sqrt))).transpose();
  return {
    columns,
    residuals: divisors ? scores[0].scale!.map((score, i) => score && score / divisors[i]) : scores[0].scale!,
    inverseFactor: fit.leastSquares?.inverseFactor ?? invertUpper(triangle().to2DArray()),
    weights,
    spreads,
    absorbed: equation.span.absorbed,
  };
}

export function biasReduced(inputs: MeatInputs): Meat {
  const plain = clustered(inputs);
  if (inputs.fit.parameters.length === 0) return plain;
  const regression = workingRegression(inputs);
  const blocks = clusterBlocks(regression, inputs.design.clusters[0]);
  const sums = blocks.map(
    ({ weighted, residuals, adjust }) => multiplied(weighted, transposed(adjust(residuals))).data,
  );
  const root = denseOf(regression.inverseFactor);
  const back = transposed(root);
  const directions = (gradients: readonly Float64Array[]) => multiplied(multiplied(stacked(gradients), root), back);
  // The means of absorbed groups, which only predictions use, keep the plain correction.
  const [{ weight, spread }] = plain.parts;
  return {
    ...plain,
    description: `${plain.description}, CR2`,
    parts: [
      {
        weight: 1,
        pool: () => scaled(rowsOf(transposed(stacked(sums)))),
        spread: (values, within) => spread(values, within).map((value) => weight * value),
      },
    ],
    degrees: {
      each: (gradients) => degreesOfEach(blocks, directions(gradients)),
      joint: (gradients) => jointDegrees(blocks, directions(gradients)),
    },
  };
}
