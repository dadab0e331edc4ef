import type { ModelRequest, ReportRequest } from "../advice/request";
import type { Table } from "../core/data/table";
import type { Factor, Term } from "../core/formula/coding";
import type { Test } from "../core/inference/wald";
import type { Model } from "../core/model/model";
import { exists } from "../core/value";
import type { CoefficientRow } from "../tables/coefficients";
import { compareModels, nestedTest } from "../tables/comparison";
import { statistic } from "../tables/statistics";
import { Analysis } from "./analysis";
import { isFinding, type Judged, judged } from "./evidence";

/** A difference in AIC below this is no reason to prefer a model. */
const CLOSE_AIC = 2;

export interface NamedModel {
  name: string;
  model: Model;
  /** For the verdicts and the accuracy that its own report would give on these rows. */
  analysis: Analysis;
}

export interface Nesting {
  small: NamedModel;
  large: NamedModel;
  /** The further terms. */
  added: Term[];
  /** With the larger model's standard errors, and at its level. */
  test: Judged<Test>;
}

/** The two lowest AICs. */
export interface Balance {
  best: string;
  next: string;
  lead: number;
  isClose: boolean;
}

/** Each is fitted to the rows that all can use, and judged at its own level. */
export interface ComparedModels {
  all: NamedModel[];
  terms: { term: string; rows: (Judged<CoefficientRow> | undefined)[] }[];
  haveOneScale: boolean;
  balance?: Balance;
  nestings: Nesting[];
  /** The most rows that a model gave up for the sake of the others. */
  rowsLost: number;
  /** Categories whose coefficients are measured from different bases. */
  differingBases: string[];
}

/** Each model against the largest of those that are nested in it. */
function nestingsOf(all: NamedModel[]): Nesting[] {
  const bySize = all.toSorted((a, b) => a.model.fit.df - b.model.fit.df);
  const labelsOf = ({ model }: NamedModel): string[] => model.coding.terms.map(({ label }) => label);
  return all.flatMap((large) => {
    for (const small of bySize) {
      const test = nestedTest(small.model, large.model);
      if (!test) continue;
      const added = large.model.coding.terms.filter(({ label }) => !labelsOf(small).includes(label));
      const movers = large.analysis
        .verdicts()
        .movers.filter(({ terms }) => terms.some(({ label }) => added.some((term) => term.label === label)));
      const alone = judged(large.model, test);
      // A test of one driver is no clearer here than in the model's own report.
      const isWeak = alone.evidence === "clear" && movers.length === 1 && !isFinding(movers[0]);
      return { small, large, added, test: isWeak ? { ...alone, evidence: "weak" as const } : alone };
    }
    return [];
  });
}

function balanceOf(all: NamedModel[]): Balance | undefined {
  const scored = all
    .flatMap(({ name, model }) => [statistic(model, "aic")].filter(exists).map((aic) => ({ name, aic })))
    .sort((a, b) => a.aic - b.aic);
  if (scored.length < Math.max(all.length, 2)) return undefined;
  const [best, next] = scored;
  const lead = next.aic - best.aic;
  return { best: best.name, next: next.name, lead, isClose: lead < CLOSE_AIC };
}

function differingBases(models: Model[]): string[] {
  const categories = models.flatMap(({ coding }) => coding.factors.filter(({ levels }) => levels));
  const baseOf = ({ levels = [], base = 0 }: Factor): string => levels[base];
  const differing = categories.filter((one) =>
    categories.some((other) => other.label === one.label && baseOf(other) !== baseOf(one)),
  );
  return [...new Set(differing.map(({ label }) => label))];
}

export function comparedModelsOf(table: Table, requests: { name: string; request: ModelRequest }[]): ComparedModels {
  const { models, haveOneScale, terms } = compareModels(
    table,
    requests.map(({ request }) => request),
  );
  const all = models.map((model, at) => {
    const { name, request } = requests[at];
    const { formula, options, sample } = model;
    const asReported: ReportRequest = { goal: { kind: "drivers" }, tests: [], extras: {}, ...request, options };
    return { name, model, analysis: new Analysis(table, asReported, { formula, allowed: sample.rows }) };
  });
  const verdicts = all.map(({ analysis }) => new Map(analysis.coefficients().map((row) => [row.term, row])));
  const lost = models.map(({ sample }) => sample.leftOut.find(({ kind }) => kind === "otherModel")?.rows.length ?? 0);
  return {
    all,
    terms: terms.map(({ term, rows }) => ({ term, rows: rows.map((row, at) => row && verdicts[at].get(row.term)) })),
    haveOneScale,
    balance: haveOneScale ? balanceOf(all) : undefined,
    nestings: nestingsOf(all),
    rowsLost: Math.max(...lost),
    differingBases: differingBases(models),
  };
}
