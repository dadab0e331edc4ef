// From what was asked for to what will be done. The core, the pane and the remedies all ask here.
import { ERROR_KINDS, type ErrorChoice, offers } from "../covariance/kinds";
import { noErrorsProblem } from "../covariance/without-errors";
import type { Estimator, Settings } from "../estimators/estimator";
import { estimatorNamed, impliedModel } from "../estimators/registry";
import type { Formula } from "../formula/expression";
import { curveIn } from "../formula/unknowns";
import { MODEL_NAMES, type ModelName, SE_NAMES } from "../options/names";
import { type OptionName, OPTIONS, type Options } from "../options/options";
import { givenOptions, optionsWhere } from "../options/select";
import { type Problem, Refusal, refuse } from "../refusal";
import { listed } from "../text";

const DEFAULT_LEVEL = 0.95;

export interface Resolution {
  name: ModelName;
  estimator: Estimator;
  errors: ErrorChoice;
  /**
   * The nearest options that have no conflict. What the model does not take is left out, and standard errors that it
   * does not offer give way to robust ones.
   */
  taken: Options;
  /** Those options with every default filled in: what the fit uses, and so what the pane shows. */
  settings: Settings;
  /** Why some options were not taken. A worksheet function refuses the first. */
  conflicts: Problem[];
}

/** The kinds that `se=` may name for a model. */
export const errorKindsOf = (estimator: Estimator) => SE_NAMES.filter((kind) => offers(estimator, kind));

/** Whether an option has any meaning for a model. */
export function accepts(model: ModelName, option: OptionName): boolean {
  const estimator = estimatorNamed(model);
  if (option === "cluster") return offers(estimator, option);
  if (option === "event") return estimator.outcome !== "category";
  if (OPTIONS[option].stage === "errors") return estimator.errors !== undefined;
  return !OPTIONS[option].isModelOwn || estimator.options.some((own) => own === option);
}

function foreignOption(model: ModelName, option: OptionName): Problem[] {
  if (option === "se" || option === "cluster") return [noErrorsProblem({ estimator: estimatorNamed(model) })];
  // A level with no interval to set does no harm.
  if (OPTIONS[option].stage === "errors") return [];
  const takers = MODEL_NAMES.filter((other) => accepts(other, option));
  const cure =
    option === "event"
      ? "Choose the level to compare with by base=."
      : `Leave it out, or use model=${listed(takers, "or")}.`;
  return [{ code: "option-model", cause: `The option ${option} does not apply to model=${model}.`, cure }];
}

function resolveErrors(
  name: ModelName,
  { se, cluster }: Options,
): { kind: ErrorChoice["kind"]; changes?: Options; conflict?: Problem } {
  const estimator = estimatorNamed(name);
  const { usual = "classical", robust = "HC1" } = estimator.errors ?? {};
  if (cluster && cluster.length > 2) {
    const conflict = {
      code: "option-value",
      cause: `cluster= names ${cluster.length} columns.`,
      cure: "Name one or two.",
    };
    return { kind: "cluster", changes: { se: undefined, cluster: cluster.slice(0, 2) }, conflict };
  }
  if (cluster) {
    const kind = cluster.length === 1 && offers(estimator, "CR2") ? "CR2" : "cluster";
    if (!se || se === "robust") return { kind };
    if (se === "HC1" || se === estimator.clusterCorrection) return { kind: "cluster" };
    const cause = `se=${se} and cluster= ask for different kinds of standard error.`;
    const conflict = { code: "option-conflict", cause, cure: "Keep one of the two." };
    return { kind, changes: { se: undefined }, conflict };
  }
  if (se === undefined || se === "robust") return { kind: se ? robust : usual };
  if (offers(estimator, se)) return { kind: se };
  const cure = `It offers se=${listed(errorKindsOf(estimator), "or")}.`;
  const conflict = { code: "option-model", cause: `se=${se} does not apply to model=${name}.`, cure };
  return { kind: robust, changes: { se: "robust" }, conflict };
}

export function resolve(options: Options): Resolution {
  const given = givenOptions(options);
  const name = options.model ?? impliedModel(given);
  const estimator = estimatorNamed(name);
  const accepted = optionsWhere(options, (option) => accepts(name, option));
  const { kind, changes, conflict } = resolveErrors(name, accepted);
  const lags = ERROR_KINDS[kind].options?.includes("lags") ? accepted.lags : undefined;
  const taken = optionsWhere({ ...accepted, ...changes, lags });
  const defaults = { level: DEFAULT_LEVEL, ...estimator.defaults?.(taken) };
  const isTextbook = (taken.se && taken.se !== "robust") || undefined;
  return {
    name,
    // However many the rows, a few clusters are a small sample.
    estimator: taken.cluster && !isTextbook && estimator.tests === "z" ? { ...estimator, tests: "t" } : estimator,
    errors: { kind, lags, isTextbook },
    taken,
    settings: { ...defaults, ...taken, model: name, given: givenOptions(taken) },
    conflicts: [
      ...given.filter((option) => !accepts(name, option)).flatMap((option) => foreignOption(name, option)),
      ...(conflict ? [conflict] : []),
    ],
  };
}

/** Unknowns in a formula make least squares nonlinear, and no other model takes them. */
export function optionsFor(formulas: readonly Pick<Formula, "terms">[], options: Options): Options {
  if (!formulas.some(({ terms }) => curveIn(terms))) return options;
  const { model = "ols" } = options;
  if (model === "ols" || model === "curve") return { ...options, model: "curve" };
  const cause = `A formula with unknowns is fitted by least squares, so it cannot have model=${model}.`;
  return refuse("option-model", cause, "Leave out model=, or put numbers in place of the unknowns.", {
    fixes: [{ label: "Fit the curve by least squares", options: { model: "curve" } }],
  });
}

/** For options that the user typed, and that must all be honoured. */
export function resolveOrRefuse(options: Options): Resolution {
  const resolution = resolve(options);
  if (resolution.conflicts.length > 0) throw new Refusal(resolution.conflicts[0]);
  return resolution;
}
