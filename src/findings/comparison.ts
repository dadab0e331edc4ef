import type { ModelRequest } from "../advice/request";
import type { Table } from "../core/data/table";
import type { Factor } from "../core/formula/coding";
import type { Test } from "../core/inference/wald";
import type { Model } from "../core/model/model";
import { exists } from "../core/value";
import type { CoefficientRow } from "../tables/coefficients";
import { compareModels, nestedTest } from "../tables/comparison";
import { statistic } from "../tables/statistics";
import { type Judged, judged } from "./evidence";
import { type Asking, verdictsOf } from "./verdicts";

/** A difference in AIC below this is no reason to prefer a model. */
const CLOSE_AIC = 2;

export interface NamedModel {
  name: string;
  model: Model;
}

export interface Nesting {
  small: NamedModel;
  large: NamedModel;
  /** The labels of the further terms. */
  added: string[];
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
      const added = labelsOf(large).filter((label) => !labelsOf(small).includes(label));
      return { small, large, added, test: judged(large.model, test) };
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

export function comparedModelsOf(
  table: Table,
  requests: { name: string; request: ModelRequest & { goal?: Asking } }[],
): ComparedModels {
  const { models, haveOneScale, terms } = compareModels(
    table,
    requests.map(({ request }) => request),
  );
  const all = models.map((model, at) => ({ name: requests[at].name, model }));
  const verdicts = models.map(
    (model, at) => new Map(verdictsOf(model, requests[at].request.goal).coefficients.map((row) => [row.term, row])),
  );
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
