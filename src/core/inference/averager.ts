// The mean over the rows of how each response moves with some of the columns, and its derivative by each parameter.
import { remembered } from "../lazy";
import type { Model } from "../model/model";
import { frequenciesOf } from "../model/traits";
import { groupSums } from "../numeric/groups";
import { crossProduct, scaled } from "../numeric/kernels";
import type { Span } from "../numeric/least-squares";
import { addMultiple, combine, difference, dot, mean, range, sum, times, weightedSum } from "../numeric/vectors";
import { indicesAt, respond } from "./response";

/** Working columns, by their index in the coding. Undefined stands for zeros, as most of a category's are. */
export type Changed = Map<number, Float64Array | undefined>;

/** A step, with `from` laid over the sample's columns and `to` over those, or a derivative at the sample. */
export type Motion = { from: Changed; to: Changed } | { slopes: Changed };

type Columns = (Float64Array | undefined)[];

/** The kept columns, and the indices that they give. */
interface Setting {
  columns: Columns;
  indices: Float64Array[];
}

interface Average {
  estimate: number;
  gradient: Float64Array;
}

/** The step, in units of the index, of the one numerical derivative: that of the response's own slopes. */
const CURVATURE_STEP = { smooth: 1e-4, kinked: 0.25 };

const present = (columns: Columns): number[] => [...columns.keys()].filter((at) => columns[at]);

export class Averager {
  private readonly height: number;
  private readonly sample: Setting;
  private readonly frequencies: Float64Array | undefined;
  private readonly rowCount: number;
  /** All the levels of a category start from its base. */
  private readonly starts = new WeakMap<Changed, Setting & { levels: Average[] }>();

  constructor(
    private readonly model: Model,
    columns: Float64Array[],
  ) {
    const { fit, equation } = model;
    this.height = equation.y.length;
    this.frequencies = frequenciesOf(model);
    this.rowCount = this.frequencies ? sum(this.frequencies) : this.height;
    this.sample = { columns, indices: indicesAt(fit, [{ ...equation, columns }]).map(({ values }) => values) };
  }

  /** The mean change of each working column. */
  columnChanges(motion: Motion): Float64Array {
    const meanOf = (values?: Float64Array) => (values ? mean(values, this.frequencies) : 0);
    const changes = new Float64Array(this.model.coding.columns.length + 1);
    if ("slopes" in motion) for (const [j, slope] of motion.slopes) changes[j] = meanOf(slope);
    else for (const [j, to] of motion.to) changes[j] = meanOf(to) - meanOf(motion.from.get(j));
    return changes;
  }

  /** One for each response. */
  effects(motion: Motion): Average[] {
    const { fit, equation } = this.model;
    if (fit.responses.every(({ isLinear }) => isLinear)) {
      const changes = this.columnChanges(motion);
      const gradient = new Float64Array(fit.parameters.length);
      gradient.set(equation.span.kept.map((j) => changes[j]));
      return [{ estimate: dot(gradient, fit.parameters) + changes.at(-1)!, gradient }];
    }
    if ("slopes" in motion) return this.derivatives(this.replaced([], motion.slopes));
    const start = remembered(this.starts, motion.from, () => {
      const setting = this.laidOver(this.sample, motion.from);
      return { ...setting, levels: this.levelsAt(setting) };
    });
    return this.levelsAt(this.laidOver(start, motion.to)).map(({ estimate, gradient }, at) => ({
      estimate: estimate - start.levels[at].estimate,
      gradient: difference(gradient, start.levels[at].gradient),
    }));
  }

  private replaced(columns: Columns, changed: Changed): Columns {
    return this.model.equation.span.kept.map((j, at) => (changed.has(j) ? changed.get(j) : columns[at]));
  }

  /** What these columns add to each index. */
  private partsOf(columns: Columns): Float64Array[] {
    const { indices, parameters } = this.model.fit;
    const used = present(columns);
    const values = used.map((at) => columns[at]!);
    return indices.map(({ first }) =>
      combine(
        values,
        used.map((at) => parameters[first + at]),
        this.height,
      ),
    );
  }

  private laidOver(under: Setting, changed: Changed): Setting {
    const columns = this.replaced(under.columns, changed);
    const [lost, gained] = [under.columns, columns].map((own) =>
      this.partsOf(own.map((values, at) => (columns[at] === under.columns[at] ? undefined : values))),
    );
    const indices = under.indices.map((index, at) => combine([index, lost[at], gained[at]], [1, -1, 1], this.height));
    return { columns, indices };
  }

  private levelsAt({ columns, indices }: Setting): Average[] {
    const { fit } = this.model;
    return fit.responses.map((response) => {
      const { values, slopes } = respond(fit, response, indices);
      return { estimate: mean(values, this.frequencies), gradient: this.meanGradient(slopes, columns) };
    });
  }

  /**
   * The mean over rows of ∂/∂parameters, from the derivatives by each input.
   * @param absorbed As a slope moves, each of these groups' levels follows it, so that the group's total stays.
   */
  private meanGradient(
    slopes: Float64Array[],
    columns: Columns,
    { absorbed }: Partial<Span> = this.model.equation.span,
  ) {
    const { kept } = this.model.equation.span;
    const used = present(columns);
    const byIndex = scaled(slopes.slice(0, this.sample.indices.length), this.frequencies);
    const products = crossProduct(scaled(used.map((at) => columns[at]!)), byIndex);
    const sums = slopes.flatMap((slope, input) => {
      if (input >= byIndex.length) return weightedSum(slope, this.frequencies);
      const byGroup = absorbed && groupSums(absorbed, slope, this.frequencies);
      const totals = kept.map((j) => (byGroup ? -dot(byGroup, absorbed.columns[j]) : 0));
      used.forEach((j, at) => (totals[j] += products.get(at, input)));
      return totals;
    });
    return Float64Array.from(sums, (total) => total / this.rowCount);
  }

  /** The effect is mean(μ'·dη), so its gradient is mean(μ''·dη·z + μ'·dz). */
  private derivatives(columnSlopes: Columns): Average[] {
    const { fit } = this.model;
    const indexSlopes = this.partsOf(columnSlopes);
    const step =
      (CURVATURE_STEP[fit.responses.some(({ isKinked }) => isKinked) ? "kinked" : "smooth"] * (fit.indexScale ?? 1)) /
      Math.max(...indexSlopes.map((slope) => range(slope.map(Math.abs)).max), 1e-200);
    const around = [-step, 0, step].map((distance) =>
      this.sample.indices.map((index, at) => combine([index, indexSlopes[at]], [1, distance], this.height)),
    );
    let slopes: Float64Array[][] = [];
    return fit.responses.map((response) => {
      slopes = around.map((indices, at) => respond(fit, response, indices, slopes[at]).slopes);
      const [behind, here, ahead] = slopes;
      ahead.forEach((slope, input) => addMultiple(slope, -1, behind[input]));
      const gradient = this.meanGradient(ahead, this.sample.columns).map((change) => change / (2 * step));
      const direct = this.meanGradient(here.slice(0, indexSlopes.length), columnSlopes, {});
      addMultiple(gradient.subarray(0, direct.length), 1, direct);
      const totals = indexSlopes.map((slope, at) => dot(times(slope, this.frequencies), here[at]));
      return { estimate: sum(totals) / this.rowCount, gradient };
    });
  }
}
