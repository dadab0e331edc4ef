import { columnsOf } from "../core/formula/expression";
import { sum } from "../core/numeric/vectors";
import { listed } from "../core/text";
import { Analysis } from "../findings/analysis";
import type { Evidence } from "../findings/evidence";
import type { Brought, Channel, Spending } from "../findings/spending";
import { readsAny, SHARED_VIF } from "../findings/verdicts";
import { intervalName, numberText, shareText, spanText } from "./figures";
import { OutcomeWords } from "./outcome";
import { decimalsFor } from "./precision";

export class SpendingWords {
  readonly outcome: OutcomeWords;

  constructor(
    private readonly analysis: Analysis,
    readonly spending: Spending,
  ) {
    this.outcome = new OutcomeWords(analysis.model, analysis.predicted);
  }

  evidenceOf({ name }: Channel): Evidence {
    return this.analysis.verdicts().movers.find((mover) => readsAny(mover, [name]))?.evidence ?? "untested";
  }

  get clear(): Channel[] {
    return this.spending.channels.filter((one) => this.evidenceOf(one) === "clear" && one.estimate > 0);
  }

  /** An estimate and the ends of its range, over some amount, with the digits that the range allows. */
  figures({ estimate, interval }: Brought, per = 1): { size: string; range?: string } {
    const like = Math.max(Math.abs(estimate), ...(interval ?? []).map(Math.abs)) / per;
    const shown = (value: number) =>
      per === 1 ? this.outcome.units.difference(value, like) : numberText(value / per, decimalsFor(like, 2));
    return { size: shown(estimate), range: interval && spanText(interval.map(shown)) };
  }

  private withRange(brought: Brought, per?: number): string {
    const { size, range: ends } = this.figures(brought, per);
    return ends ? `${size} (${intervalName(this.analysis.model)} ${ends})` : size;
  }

  get shareOfOutcome(): number | undefined {
    const { total } = this.spending;
    return total && total.estimate / sum(this.analysis.actual());
  }

  private totalSentence(): string[] {
    const { total } = this.spending;
    if (!total) return [];
    const { name } = this.outcome;
    if (total.interval![0] <= 0 && total.interval![1] >= 0)
      return [
        `There is no clear evidence of what the spending as a whole brought in: the data allow anything from ${this.figures(total).range} in ${name}.`,
      ];
    const each = this.figures(total, total.spent).size;
    return [
      `The spending goes with ${this.withRange(total)} of ${name}, which is ${shareText(this.shareOfOutcome!)} of the total, or ${each} for each 1 spent.`,
    ];
  }

  private bestSentence(): string[] {
    const ranked = this.clear.toSorted((a, b) => b.estimate / b.spent - a.estimate / a.spent).slice(0, 3);
    if (ranked.length === 0 || this.spending.channels.length + Number(!this.spending.total) < 2) return [];
    return [
      `Each 1 spent goes with ${listed(ranked.map((one) => `${this.withRange(one, one.spent)} on ${one.name}`))}.`,
    ];
  }

  private doubtSentence(): string[] {
    const { channels, unmeasured } = this.spending;
    const named = (...verdicts: Evidence[]) =>
      channels.flatMap((one) => (verdicts.includes(this.evidenceOf(one)) ? one.name : []));
    const overlapping = this.analysis
      .verdicts()
      .overlaps.flatMap(({ mover, vif }) => (vif >= SHARED_VIF.unclear ? columnsOf(mover.expression) : []));
    const doubtful = named("together", "weak", "none");
    const tangled = [...doubtful.filter((name) => overlapping.includes(name)), ...unmeasured];
    const unclear = doubtful.filter((name) => !tangled.includes(name));
    const negative = channels
      .filter((one) => this.evidenceOf(one) === "clear" && one.estimate < 0)
      .map(({ name }) => name);
    const parts = [
      tangled.length > 0 &&
        `The data cannot separate ${listed(tangled, "and", 5)} from each other or from the other drivers, since they moved together.`,
      unclear.length > 0 &&
        channels.length > 1 &&
        `There is no clear evidence of what ${listed(unclear, "or", 5)} brought in. That is not the same as nothing.`,
      negative.length > 0 &&
        `${listed(negative)} went with lower ${this.outcome.name}, as when more is spent in weak periods.`,
    ].filter(Boolean);
    return parts.length > 0 ? [parts.join(" ")] : [];
  }

  sentences(): string[] {
    return [...this.totalSentence(), ...this.bestSentence(), ...this.doubtSentence()];
  }
}
