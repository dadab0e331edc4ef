// What is true of a fitted model. Code asks these, and never the model's name.
import { ERROR_KINDS } from "../covariance/kinds";
import type { Estimator, Fault } from "../estimators/estimator";
import { type Factor, isIndicator } from "../formula/coding";
import { isCall } from "../formula/expression";
import type { Model } from "./model";

/** How many cases each row stands for, or in what proportion. */
export const frequenciesOf = ({ estimator, equation }: Model): Float64Array | undefined =>
  estimator.weightsAre === "frequency" ? equation.weights : undefined;

/** Its formula has unknowns, and its columns are the derivatives by them. */
export const isCurve = ({ coding }: Model): boolean => coding.ordinary !== undefined;

/** The fit is ordinary least squares on the data as they stand. */
export const isPlainLeastSquares = (model: Model): boolean =>
  model.fit.leastSquares !== undefined && model.fit.leastSquares === model.equation.leastSquares() && !isCurve(model);

/** Its predictions are of an outcome without the limits that the data have. */
export const ignoresLimits = ({ fit }: Model): boolean => fit.limits?.effect === "latent";

/** Its outcome is seen in only some of the rows of its system. */
export const isSelected = ({ partOf, sample }: Model): boolean => !!partOf && sample !== partOf.system.sample;

/** The outcome is one of several categories. */
export const hasClasses = ({ estimator }: Model): boolean => estimator.outcome === "category";

/** Its coefficients compare each class of the outcome with a base. */
export const hasBaseClass = ({ outcome, isRanked }: Estimator): boolean => outcome === "category" && !isRanked;

export const errorsAllowFor = ({ errors }: Model, fault: Fault): boolean =>
  ERROR_KINDS[errors.kind].allowsFor.includes(fault);

/** The factor is a category whose base level has no coefficient of its own. */
export const hasBase = ({ coding }: Model, factor: Factor): boolean =>
  factor.levels !== undefined &&
  !isCall(factor.expression, "blank") &&
  !coding.columns.some(({ parts }) =>
    parts.some((part) => part.factor === factor && isIndicator(part) && part.level === factor.base),
  );
