// Three-stage least squares: each equation by two stages, with the whole system's instruments, and then all together.
import type { Design } from "../design/design";
import type { Equation } from "../design/equation";
import { asSimultaneous, checkEquations } from "../design/system";
import { filled } from "../numeric/vectors";
import { attempt, Refusal, refuse } from "../refusal";
import type { Estimator, Settings } from "./estimator";
import type { Fit } from "./fit";
import { iv } from "./iv";
import { leastSquaresFit } from "./least-squares-fit";
import { labelsOf } from "./system/correlation";
import { BY_GLS, fitTogether } from "./system/gls";

const NOTHING_ENDOGENOUS =
  "No predictor is endogenous, so this is seemingly unrelated regression. Name any that an outcome moves in turn in endogenous=.";

function fitAlone(design: Design, own: Equation, settings: Settings): Fit {
  if (!own.endogenous.includes(true)) return leastSquaresFit(own.leastSquares());
  const borrowsConstant = !own.formula.intercept && design.equations.some(({ formula }) => formula.intercept);
  const constant = borrowsConstant ? [{ name: "Intercept", values: filled(own.y.length, 1), reads: [] }] : [];
  const equation = { ...own, instruments: [...own.instruments, ...constant] };
  const { value, problem } = attempt(() =>
    iv.fit({ ...design, equations: [equation] }, { ...settings, ...own.options }),
  );
  if (value) return value;
  if (problem.code !== "too-few-instruments") throw new Refusal(problem);
  return refuse(
    "not-identified",
    `The equation ${labelsOf([own])} is not identified. ${problem.cause}`,
    "For each endogenous term it must leave out a predictor that another equation has, or that instruments= names.",
  );
}

export const threeStage: Estimator = {
  title: "Three-stage least squares",
  ...BY_GLS,
  options: ["weights", "endogenous", "instruments"],
  plan(request) {
    checkEquations(request, "Demand = Sold ~ Price + Income; Supply = Sold ~ Price + Cost");
    return asSimultaneous(request);
  },
  fit: (design, settings) =>
    fitTogether(
      design,
      design.equations.map((equation) => fitAlone(design, equation, settings)),
      design.equations.some(({ endogenous }) => endogenous.includes(true)) ? [] : [NOTHING_ENDOGENOUS],
    ),
};
