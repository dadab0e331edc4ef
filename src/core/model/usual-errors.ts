// The default standard errors, where they depend on the data and not only on the options.
import type { ErrorChoice } from "../covariance/kinds";
import type { Equation } from "../design/equation";
import type { Fit } from "../estimators/fit";
import { refuse } from "../refusal";
import type { Resolution } from "../settings/resolve";
import { quote } from "../text";

/** Whole numbers could as well be counts of rows, which give quite other errors. */
function checkNotCounts({ frame }: Equation, weights: string): void {
  const { name, values } = frame.source.numbers(weights);
  if (!frame.rows.every((row) => Number.isInteger(values[row]))) return;
  refuse(
    "weights-or-counts",
    `${quote(name)} holds whole numbers, which could be counts of identical rows or survey weights.`,
    "If each row stands for that many, write counts= in place of weights=. For survey weights, add se=robust.",
    {
      fixes: [
        { label: "Each row stands for that many rows", options: { weights: undefined, counts: name } },
        { label: "They are survey weights", options: { se: "robust" } },
      ],
    },
  );
}

export function errorsFor(equation: Equation, fit: Fit, { estimator, taken, errors }: Resolution): ErrorChoice {
  if (taken.se || taken.cluster) return errors;
  if (taken.weights === undefined || estimator.weightsAre === "precision")
    return { ...errors, kind: fit.usualErrors ?? errors.kind };
  if (taken.counts === undefined) checkNotCounts(equation, taken.weights);
  return { kind: "HC1" };
}
