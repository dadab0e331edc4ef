// OLS.PREDICT in built-in formulas, from the same working columns, parameters and covariance.
import { spelling } from "../../core/design/formula-for";
import { type DesignColumn, type Factor, isIndicator } from "../../core/formula/coding";
import { column, sourceOf } from "../../core/formula/expression";
import { TOLERABLE_SHARE } from "../../core/inference/standard-errors";
import { remembered } from "../../core/lazy";
import type { Model } from "../../core/model/model";
import { guideOf } from "../../guides";
import { cutOff, excelNumber, type ResponseFormula } from "../../guides/guide";
import { cellAddress, fixedAddress } from "../../plan/address";
import type { Area, PlanCell } from "../../plan/plan";
import { type PredictionRecipe, predictionRecipe } from "../../tables/predictions";
import { scatterOf } from "../../tables/scatter";
import type { Workings } from "../layout/workings";
import { type Inputs, isWorkedOut } from "./inputs";
import { scatterFormulas } from "./scatter";

/** The covariance of more parameters than this would make the sheet heavy, so no interval is given. */
export const MOST_PARAMETERS = 400;
/** The most cells that go to absorbed groups. Only so many groups are offered as fit in them. */
const CELLS_FOR_GROUPS = 20_000;
/** The step of a central difference, as a share of the scale on which the response bends. */
const STEP = 1e-5;

export type IntervalKind = "confidence" | "prediction";

export interface OutcomeFormulas {
  estimate: string;
  /** Formulas for the two ends; absent where the model has no such interval. */
  interval(kind: IntervalKind): string[] | undefined;
}

const formula = (text: string): PlanCell => ({ formula: `=${text}` });
const cellsOf = ({ row, column, rows }: Area): string[] =>
  Array.from({ length: rows }, (_, at) => cellAddress(row + at, column));

export class WhatIfCalculator {
  /** The absorbed groups on offer. */
  readonly groupCount: number;
  private readonly recipe: PredictionRecipe;
  private readonly levels = new Map<Factor, string>();
  private readonly bases = new Map<string, string>();
  private readonly group?: string;
  /** The row's kept working columns. */
  private readonly row: Area;

  constructor(
    private readonly model: Model,
    private readonly inputs: Inputs,
    private readonly workings: Workings,
  ) {
    const { groups, columns } = (this.recipe = predictionRecipe(model));
    this.groupCount = Math.min(
      groups?.levels.length ?? 0,
      Math.ceil(CELLS_FOR_GROUPS / (2 * model.coding.columns.length + 4)),
    );
    // Drop-downs come first, since a column that is picked from a list must not get a second cell as a number.
    this.group = groups && inputs.choice(column(groups.name), groups.levels.slice(0, this.groupCount));
    for (const factor of model.coding.factors)
      if (factor.levels && !isWorkedOut(factor.expression)) this.levelOf(factor);
    const cells = columns.map((described, j) => formula(this.working(described, groups?.means[j])));
    this.row = workings.column(cells.length > 0 ? cells : [0]);
  }

  private levelOf(factor: Factor): string {
    return remembered(this.levels, factor, () => this.inputs.level(factor));
  }

  /** The chosen group's entry in a table by group. */
  private ofGroup(values: ArrayLike<PlanCell>): string {
    const offered = Array.from({ length: this.groupCount }, (_, code) => values[code]);
    return `INDEX(${fixedAddress(this.workings.column(offered))},${this.group})`;
  }

  private working({ parts }: DesignColumn, groupMeans?: Float64Array): string {
    const factors = parts.map((part) => {
      if (isIndicator(part)) return `IF(${this.levelOf(part.factor)}=${part.level + 1},1,0)`;
      const base = remembered(this.bases, sourceOf(part.base), () =>
        this.workings.formula(this.inputs.number(part.base)),
      );
      const shifted = part.shift === 0 ? base : `(${base}-${this.workings.cell(part.shift)})`;
      return part.power === 1 ? shifted : `${shifted}^${part.power}`;
    });
    return (factors.join("*") || "1") + (groupMeans ? `-${this.ofGroup(groupMeans)}` : "");
  }

  private weighted(weights: ArrayLike<PlanCell>): string {
    const padded = Array.from({ length: this.row.rows }, (_, j) => weights[j] ?? 0);
    return `${fixedAddress(this.row)}*${fixedAddress(this.workings.column(padded))}`;
  }

  /** 0, or an error where the row breaks a dependency among the columns, so that the data do not determine it. */
  private determined(): string {
    const broken = this.recipe.dropped.map(({ column: described, weights, slack, groupMeans }) => {
      const [own, others] = [this.workings.formula(this.working(described, groupMeans)), this.weighted(weights)];
      const tolerance = `1E-7*(ABS(${own})+SUMPRODUCT(ABS(${others})))+${excelNumber(slack)}`;
      return formula(`IF(ABS(${own}-SUMPRODUCT(${others}))<=${tolerance},0,NA())`);
    });
    return broken.length > 0 ? `SUM(${fixedAddress(this.workings.column(broken))})` : "0";
  }

  /** Each equation's index, and then the ancillary parameters. */
  private indices(): string[] {
    const { parameters, columns, groups } = this.recipe;
    const { table, options, fit, coding } = this.model;
    const remainder = coding.remainder && this.working(coding.remainder);
    const exposure = options.exposure && `LN(${this.inputs.number(column(spelling(table, options.exposure)))})`;
    const offset = this.workings.formula(
      [this.determined(), groups && this.ofGroup(groups.outcome), exposure, remainder].filter(Boolean).join("+"),
    );
    const equations = fit.indices.map(({ first, size }) => {
      const own = parameters.subarray(first, first + size);
      return this.workings.formula(`SUMPRODUCT(${this.weighted(own)})+${offset}`);
    });
    return [
      ...equations,
      ...Array.from(parameters.subarray(equations.length * columns.length), (value) => this.workings.cell(value)),
    ];
  }

  /** What absorbed groups add to the index's variance, and `ifResting` where it rests on a row that robust errors cannot see. */
  private furtherVariance(ifResting: string): string[] {
    const { groups, isolated } = this.recipe;
    const resting = isolated
      .filter(({ pull }) => pull)
      .map(({ pull, group }) => {
        const ofGroup = group ? `+IF(${this.group}=${group.code + 1},${excelNumber(group.pull)},0)` : "";
        return formula(`IF(ABS(SUMPRODUCT(${this.weighted(pull!)})${ofGroup})>1E-8,${ifResting},0)`);
      });
    const check = resting.length > 0 ? [`MAX(${fixedAddress(this.workings.column(resting))})`] : [];
    if (!groups?.variance || !groups.covariances) return check;
    const alone = new Set(isolated.filter(({ pull }) => !pull).map(({ group }) => group?.code));
    const own = Array.from(groups.variance.subarray(0, this.groupCount), (value, code) =>
      alone.has(code) ? formula(ifResting) : value,
    );
    const covariances = groups.covariances.map((values) => formula(this.ofGroup(values)));
    return [...check, this.ofGroup(own), `2*SUMPRODUCT(${this.weighted(covariances)})`];
  }

  /** What single clusters hold of the variance, as a summand: the classical figure beside noise, and else an error. */
  private unseenVariance(): Record<IntervalKind, string> | undefined {
    const { lone, groups } = this.recipe;
    if (!lone || lone.pulls.length + lone.groups.size === 0) return undefined;
    const squares = (directions: ArrayLike<number>[], counts: (code: number) => boolean): string => {
      const grid = directions.length > 0 && this.workings.grid(directions.map((direction) => Array.from(direction)));
      const ofSlopes = grid ? `SUMPRODUCT(MMULT(${fixedAddress(grid)},${fixedAddress(this.row)})^2)` : "0";
      const ofMeans = groups?.weights.map((weight, code) => (counts(code) ? 1 / weight : 0));
      return this.workings.formula(ofMeans ? `${ofSlopes}+${this.ofGroup(ofMeans)}` : ofSlopes);
    };
    const unseen = squares(lone.pulls, (code) => lone.groups.has(code));
    const total = squares(lone.root.transpose().to2DArray(), () => true);
    return {
      confidence: `+IF(${unseen}>${TOLERABLE_SHARE}*${total},NA(),0)`,
      prediction: `+${excelNumber(lone.dispersion)}*${unseen}`,
    };
  }

  /** The derivative of a response by each parameter, from its slope by each of its inputs. */
  private gradient(respond: ResponseFormula, indices: string[]): Area {
    const { fit } = this.model;
    const equations = fit.indices.length;
    const cells = indices.flatMap((index, at) => {
      const step = excelNumber(STEP * (at < equations ? (fit.indexScale ?? 1) : 1));
      const [ahead, behind] = ["+", "-"].map((sign) => respond(indices.with(at, `(${index}${sign}${step})`)));
      const slope = this.workings.formula(`((${ahead})-(${behind}))/(2*${step})`);
      return at < equations ? cellsOf(this.row).map((cell) => formula(`${cell}*${slope}`)) : [formula(slope)];
    });
    return this.workings.column(cells);
  }

  private indexVariance(root: Area): string {
    return `SUMPRODUCT(MMULT(${fixedAddress({ ...root, columns: this.row.rows })},${fixedAddress(this.row)})^2)`;
  }

  /** Undoes what was done to the outcome: for its expected value, or else for a single one. */
  private inOwnUnits(): (value: string, isExpected: boolean) => string {
    const back = this.recipe.retransformation;
    if (!back) return (value) => value;
    const {
      inverse,
      errors,
      bounds: [lowest, highest],
    } = back;
    const [points, shares] = [errors.points, errors.shares].map((values) => fixedAddress(this.workings.column(values)));
    return (value, isExpected) => {
      const within = this.workings.formula(cutOff(cutOff(value, "MAX", lowest), "MIN", highest));
      return isExpected ? `SUMPRODUCT(${shares}*${inverse.excel(`${within}+${points}`)})` : inverse.excel(within);
    };
  }

  /** One outcome, or one for each class. */
  outcomes(): OutcomeFormulas[] {
    const { root, criticalValues, noise, retransformation: back, parameters } = this.recipe;
    const { fit } = this.model;
    const { workings } = this;
    const indices = this.indices();
    // As in OLS.PREDICT, the interval of a lone index is carried through the response, and any other is symmetric.
    const scatter = scatterOf(this.model);
    const single = scatter && scatterFormulas(scatter, indices[0], (weights) => this.weighted(weights));
    const isThroughIndex = fit.responses[0].isOfIndex || fit.responses[0].isLinear || indices.length === 1;
    const hasInterval = root !== undefined && parameters.length <= MOST_PARAMETERS;
    const used = root?.to2DArray().slice(0, isThroughIndex ? this.row.rows : undefined) ?? [];
    const rootArea =
      hasInterval && used.length > 0 ? workings.grid(used[0].map((_, j) => used.map((line) => line[j]))) : undefined;
    const unseen = hasInterval ? this.unseenVariance() : undefined;
    const inOwnUnits = this.inOwnUnits();

    const responses = guideOf(this.model).whatIf(this.model);
    return responses.map((respond, at) => {
      const estimate = workings.formula(respond(indices));
      const gradient = rootArea && (isThroughIndex ? this.row : this.gradient(respond, indices));
      const own = gradient ? `SUMPRODUCT(MMULT(${fixedAddress(rootArea)},${fixedAddress(gradient)})^2)` : "0";
      const ofSlopes = workings.formula(own);
      const [lowest, highest] = fit.responses[at].bounds ?? [-Infinity, Infinity];
      const end = (sign: string, reach: string): string => {
        if (isThroughIndex) return respond([`(${indices[0]}${sign}${reach})`]);
        return sign === "-"
          ? cutOff(`${estimate}-${reach}`, "MAX", lowest)
          : cutOff(`${estimate}+${reach}`, "MIN", highest);
      };
      return {
        estimate: inOwnUnits(estimate, true),
        interval: (kind) => {
          const isSingle = kind === "prediction";
          const extra = isSingle ? (single?.variance ?? (noise === undefined ? undefined : excelNumber(noise))) : "0";
          if (!hasInterval || extra === undefined) return undefined;
          // A limited outcome's range is that of its index, whose variance needs only the index's own parameters.
          const base = isSingle && !isThroughIndex ? this.indexVariance(rootArea!) : ofSlopes;
          const further = this.furtherVariance(isSingle ? excelNumber(fit.precision!.dispersion) : "NA()");
          const deviation = workings.formula(`SQRT(${[base, ...further, extra].join("+")}${unseen?.[kind] ?? ""})`);
          const multiple = excelNumber(criticalValues![kind]);
          if (isSingle && single?.end) return ["-", ""].map((sign) => single.end!(deviation, `(${sign}${multiple})`));
          const reach = workings.formula(`${multiple}*${deviation}`);
          return (back?.isFalling ? ["+", "-"] : ["-", "+"]).map((sign) =>
            inOwnUnits(end(sign, reach), kind === "confidence"),
          );
        },
      };
    });
  }
}
