import { type Covariance, covarianceOf, covarianceOfPart } from "../covariance/covariance";
import type { Table } from "../data/table";
import { buildDesign, type Design, designOf, type RowChoice } from "../design/design";
import type { Equation } from "../design/equation";
import { checkOneEquation, formulaFor, formulasFor } from "../design/formula-for";
import type { Sample } from "../design/sample";
import type { Scope } from "../design/scope";
import type { Fit, FitPart } from "../estimators/fit";
import type { Formula } from "../formula/expression";
import { remembered } from "../lazy";
import type { Options } from "../options/options";
import { optionsFor, type Resolution, resolveOrRefuse } from "../settings/resolve";
import { exists } from "../value";
import { type Coefficient, coefficientsOf } from "./coefficients";
import { errorsFor } from "./usual-errors";

interface Fitted {
  table: Table;
  scope: Scope;
  design: Design;
  sample: Sample;
  fit: Fit;
  coefficients: Coefficient[];
  notes: string[];
  /** Where this is one part of a fit of several equations. */
  partOf?: { system: System; part: FitPart };
}

/** A fit of any number of equations, with a choice of standard errors: enough for coefficients and their tests. */
export interface System extends Fitted, Pick<Resolution, "estimator" | "settings" | "errors"> {
  /** As they were given. */
  options: Options;
  /** Refuses when the model has no standard errors. */
  covariance(): Covariance;
}

/** A fit of one outcome, alone or as a part of a system: what effects, predictions and sentences are about. */
export interface Model extends System, Pick<Equation, "formula" | "frame" | "outcome" | "coding"> {
  equation: Equation;
}

const formulasOf = ({ equations }: Design): Formula[] => equations.map(({ formula }) => formula);

const covariances = new WeakMap<Fit, Map<string, Covariance>>();

/** The same fit under options that differ only in what comes after fitting, such as `se`, `lags` and `level`. */
export function withInference<Given extends Fitted>(fitted: Given, options: Options): Given & System {
  const { design, fit, partOf } = fitted;
  const resolution = resolveOrRefuse(optionsFor(formulasOf(design), options));
  const { estimator, settings } = resolution;
  const whole = partOf && { ...partOf, system: withInference(partOf.system, options) };
  const errors = whole?.system.errors ?? errorsFor(design.equations.at(-1)!, fit, resolution);
  const known = remembered(covariances, fit, () => new Map<string, Covariance>());
  const covariance = () =>
    remembered(known, JSON.stringify(errors), () =>
      whole
        ? covarianceOfPart(whole.system.covariance(), whole.part, design)
        : covarianceOf({ ...fitted, estimator }, errors),
    );
  return { ...fitted, partOf: whole, options, estimator, settings, errors, covariance };
}

function fittedOf(table: Table, design: Design, fit: Fit): Fitted {
  const coefficients = coefficientsOf(design, fit);
  const dropped = coefficients.flatMap(({ estimate }) => (exists(estimate) ? [] : estimate.reason));
  const notes = [...new Set(dropped), ...(fit.notes ?? [])];
  return { table, scope: design.scope, design, sample: design.sample, fit, coefficients, notes };
}

function asModel(system: System, among?: Formula["among"]): Model {
  const [equation] = system.design.equations;
  const { formula, frame, outcome, coding } = equation;
  return { ...system, equation, formula: { ...formula, among }, frame, outcome, coding };
}

function modelOfPart(system: System, part: FitPart, among?: Formula["among"]): Model {
  const { table, design, options } = system;
  const fitted = fittedOf(table, designOf(table, design, [part.equation]), part.fit);
  return asModel(withInference({ ...fitted, partOf: { system, part } }, options), among);
}

const models = new WeakMap<System, Model[]>();

/** A model for each equation. */
export function modelsOf(system: System): Model[] {
  const { fit, design } = system;
  if (!fit.parts) return [asModel(system)];
  const formulas = formulasOf(design);
  const among = (at: number) => ({ before: formulas.slice(0, at), after: formulas.slice(at + 1) });
  return remembered(models, system, () => fit.parts!.map((part, at) => modelOfPart(system, part, among(at))));
}

/** A model for each thing that can be predicted: the equations' outcomes, and then what follows from them together. */
export const predictorsOf = (system: System): Model[] => [
  ...modelsOf(system),
  ...(system.fit.jointParts?.() ?? []).map((part) => modelOfPart(system, part)),
];

/** Refuses several equations. */
export function soleModel(system: System): Model {
  checkOneEquation(system.design.equations);
  return asModel(system);
}

export function fitSystem(table: Table, written: string | Formula[], options: Options, rows?: RowChoice): System {
  const formulas = typeof written === "string" ? formulasFor(written, table, options) : written;
  const { estimator, settings } = resolveOrRefuse(optionsFor(formulas, options));
  const built = buildDesign(table, formulas, options, estimator, rows);
  const fit = estimator.fit(built, settings);
  return withInference(fittedOf(table, fit.settled ? { ...built, equations: [fit.settled] } : built, fit), options);
}

/** Text must hold one equation. A formula that is among others is fitted with them, if the model takes several. */
export function fitModel(table: Table, written: string | Formula, options: Options, rows?: RowChoice): Model {
  const { among, ...formula } = typeof written === "string" ? formulaFor(written, table, options) : written;
  const { before = [], after = [] } = among && resolveOrRefuse(options).estimator.plan ? among : {};
  return modelsOf(fitSystem(table, [...before, formula, ...after], options, rows))[before.length];
}
