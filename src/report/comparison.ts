import type { ModelRequest } from "../advice/request";
import type { Table } from "../core/data/table";
import type { Factor } from "../core/formula/coding";
import type { Model } from "../core/model/model";
import { counted, listed, wholeNumber } from "../core/text";
import { exists, type Value } from "../core/value";
import { errorsLabel, languageOf } from "../guides";
import type { SheetPlan } from "../plan/plan";
import type { ReportContext } from "../sheet/context";
import {
  type Cell,
  EMPTY,
  figure,
  headings,
  pValue,
  remark,
  styled,
  testStatistic,
  text,
  whole,
  wide,
} from "../sheet/layout/cells";
import { formatFor } from "../sheet/layout/number-formats";
import { Page } from "../sheet/layout/page";
import { sheetName } from "../sheet/layout/sheet-name";
import { STYLES } from "../sheet/layout/theme";
import { estimateCells, reasonsOf } from "../sheet/parts/coefficients";
import { choicesOf, modelWords } from "../sheet/parts/heading";
import { compareModels, type Comparison, nestedTest } from "../tables/comparison";
import { fitStatistics } from "../tables/statistics";
import type { Test } from "../tables/tests";
import { named, numberText, pClause } from "../words/figures";
import { OutcomeWords } from "../words/outcome";

const EVIDENCE = 0.05;
/** A difference in AIC below this is no reason to prefer a model. */
const CLOSE_AIC = 2;
const COLUMNS_PER_MODEL = 3;
const WIDTHS = { label: 170, ofModel: [66, 62, 46], page: 6 };

interface Named {
  name: string;
  model: Model;
}

interface Nesting {
  small: Named;
  large: Named;
  added: string;
  test: Test;
}

/** Each model against the largest of those that are nested in it. */
function nestings(all: Named[]): Nesting[] {
  const bySize = all.toSorted((a, b) => a.model.fit.df - b.model.fit.df);
  return all.flatMap((large) => {
    for (const small of bySize) {
      const test = nestedTest(small.model, large.model);
      if (!test) continue;
      const known = small.model.coding.terms.map(({ label }) => label);
      return {
        small,
        large,
        test,
        added: listed(large.model.coding.terms.map(({ label }) => label).filter((label) => !known.includes(label))),
      };
    }
    return [];
  });
}

function nestingSentence({ small, large, added, test: { p } }: Nesting): string[] {
  if (!exists(p)) return [];
  const evidence = `There is ${p < EVIDENCE ? "clear" : "no clear"} evidence that it does better (${pClause(p)}).`;
  return [`${named(large.name)} adds ${added} to ${named(small.name)}. ${evidence}`];
}

const valueOf = (model: Model, name: string): Value | undefined =>
  model.fit.statistics().find((found) => found.name === name)?.value;

function verdict(all: Named[], isComparable: boolean): string {
  const scored = all
    .flatMap(({ name, model }) => [valueOf(model, "aic")].filter(exists).map((aic) => ({ name: named(name), aic })))
    .sort((a, b) => a.aic - b.aic);
  if (!isComparable || scored.length < all.length || scored.length < 2) {
    return "These models do not all measure fit on one scale, so compare their coefficients and not their R² or AIC.";
  }
  const [best, next] = scored;
  const lead = next.aic - best.aic;
  return lead < CLOSE_AIC
    ? `${best.name} and ${next.name} strike about the same balance between fit and simplicity (their AIC differs by ${numberText(lead, 1)}).`
    : `${best.name} strikes the best balance between fit and simplicity: its AIC is ${numberText(lead, 1)} below that of ${next.name}.`;
}

function coefficientRows({ terms }: Comparison): Cell[][] {
  const cellsOf = estimateCells(terms.flatMap(({ rows }) => rows.flatMap((row) => row ?? [])));
  return terms.map(({ term, rows }) => [
    text(term),
    ...rows.flatMap((row) => {
      if (!row) return [EMPTY, EMPTY, EMPTY];
      const [estimate, error, , p] = cellsOf(row);
      const isClear = exists(row.p) && row.p < EVIDENCE;
      return [
        isClear ? styled(estimate, STYLES.subheading) : estimate,
        styled(error, STYLES.muted),
        styled(p, STYLES.muted),
      ];
    }),
  ]);
}

/** A level's coefficients cannot be compared when they are measured from different bases. */
function differingBases(models: Model[]): string[] {
  const categories = models.flatMap(({ coding }) => coding.factors.filter(({ levels }) => levels));
  const baseOf = ({ levels = [], base = 0 }: Factor): string => levels[base];
  const differing = categories.filter((one) =>
    categories.some((other) => other.label === one.label && baseOf(other) !== baseOf(one)),
  );
  return [
    ...new Set(
      differing.map(({ label }) => `The models have different bases for ${label}, so do not compare its rows.`),
    ),
  ];
}

const COMPARED = ["n", "r2", "adjr2", "withinr2", "pseudor2", "rmse", "correct", "aic", "bic"];

function fitRows(models: Model[], isComparable: boolean): Cell[][] {
  const tables = models.map(fitStatistics);
  return COMPARED.filter((name) => isComparable || !["aic", "bic"].includes(name)).flatMap((name) => {
    const found = tables.map((table) => table.find((statistic) => statistic.name === name));
    const label = found.find(Boolean)?.label;
    const cellOf = (value?: Value): Cell =>
      name === "n" ? whole(value) : figure(value, (size) => (name.endsWith("ic") ? "#,##0.0" : formatFor(size)));
    return label === undefined
      ? []
      : [[text(label), ...found.flatMap((statistic) => [cellOf(statistic?.value), EMPTY, EMPTY])]];
  });
}

function describe(page: Page, { name, model }: Named): void {
  const errors = `Standard errors: ${errorsLabel(model)}`;
  const choices = choicesOf(model).map(([label, words]) => `${label}: ${words}`);
  page.add(
    [
      text(name, STYLES.subheading),
      wide(`${[`${languageOf(model).title}: ${modelWords(model)}`, errors, ...choices].join(". ")}.`),
    ],
    STYLES.ruled,
    6,
  );
}

function nestingTable(page: Page, nested: Nesting[]): void {
  if (nested.length === 0)
    return page.note("No model here is another one with terms added, so there is no F-test between them.");
  const statistic = nested[0].test.df2 === undefined ? "Chi-square" : "F";
  page.table(
    headings("Test", statistic, "df1", "df2", "p", remark("Terms added")),
    nested.map(({ small, large, added, test }) => [
      text(`${large.name} against ${small.name}`),
      testStatistic(test.statistic),
      whole(test.df1),
      whole(test.df2),
      pValue(test.p),
      remark(added),
    ]),
  );
  page.note("Each test uses the larger model's standard errors.", ...reasonsOf(nested.map(({ test }) => test.p)));
}

/** Several models side by side, each fitted to the rows that all of them can use. */
export function buildComparison(
  table: Table,
  requests: { name: string; request: ModelRequest }[],
  context: ReportContext,
): SheetPlan {
  const comparison = compareModels(
    table,
    requests.map(({ request }) => request),
  );
  const { models, haveOneScale: isComparable, terms } = comparison;
  const all = models.map((model, at) => ({ name: requests[at].name, model }));

  const outcomes = listed([...new Set(models.map((model) => new OutcomeWords(model).label))]);
  const columns = Math.max(models.length * COLUMNS_PER_MODEL, WIDTHS.page);
  const page = new Page(sheetName(outcomes, "compared"), [
    WIDTHS.label,
    ...Array.from({ length: columns }, (_, at) => WIDTHS.ofModel[at % COLUMNS_PER_MODEL]),
  ]);

  page.title(
    `${counted(models.length, "model")} of ${outcomes}, side by side`,
    `Data: ${context.address}  ·  ${context.date}`,
  );
  const lost = Math.max(
    ...models.map(({ sample }) => sample.leftOut.find(({ reason }) => reason.startsWith("another"))?.rows.length ?? 0),
  );
  const apart =
    lost > 0 ? ` One of them could use ${wholeNumber(lost)} more, so figures may differ from its own report.` : "";
  page.fact("Rows", `${wholeNumber(models[0].sample.rows.length)}: those that every model can use.${apart}`);
  page.section("What this says");
  page.headline(verdict(all, isComparable));
  const nested = nestings(all);
  for (const sentence of nested.flatMap(nestingSentence)) page.sentence(sentence);
  page.section("The models");
  for (const one of all) describe(page, one);

  page.section("Coefficients");
  const across = (cellsOf: (one: Named) => Cell[]): Cell[] => all.flatMap(cellsOf);
  page.add([EMPTY, ...across(({ name }) => [text(name, { align: "center" }, COLUMNS_PER_MODEL)])], STYLES.header);
  page.table(
    [text("Term"), ...across(() => ["Coefficient", "Std. error", "p"].map((label) => text(label, STYLES.right)))],
    coefficientRows(comparison),
  );
  for (const row of fitRows(models, isComparable)) page.add(row);
  page.note(
    "A coefficient in bold has p below 0.05. One that changes much between models depends on what else is held equal.",
    ...differingBases(models),
    isComparable && "Lower AIC and BIC are better.",
    ...reasonsOf(terms.flatMap(({ rows }) => rows.map((row) => row?.p))),
  );

  page.section("Does the larger model do better?");
  nestingTable(page, nested);
  return page.finish();
}
