import type { Model } from "../core/model/model";
import { counted, listed } from "../core/text";
import type { Value } from "../core/value";
import type { ComparedModels, NamedModel, Nesting } from "../findings/comparison";
import { errorsLabel, languageOf } from "../guides";
import type { SheetPlan } from "../plan/plan";
import { fitStatistics } from "../tables/statistics";
import { addedNames, commonRowsSentence, comparisonSentences } from "../words/comparison";
import { choicesOf, modelWords } from "../words/model";
import { coefficientName } from "../words/names";
import { OutcomeWords } from "../words/outcome";
import { formatFor } from "../words/precision";
import type { ReportContext } from "./context";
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
} from "./layout/cells";
import { Page } from "./layout/page";
import { sheetName } from "./layout/sheet-name";
import { STYLES } from "./layout/theme";
import { measureRows } from "./parts/accuracy";
import { estimateCells, reasonsOf } from "./parts/coefficients";

const COLUMNS_PER_MODEL = 3;
const WIDTHS = { label: 170, ofModel: [66, 62, 46], page: 6 };

function coefficientRows({ all, terms }: ComparedModels): Cell[][] {
  const nameFor = (term: string, rows: ComparedModels["terms"][number]["rows"]): string =>
    rows.flatMap((row, at) => (row ? coefficientName(all[at].model, row) : []))[0] ?? term;
  const cellsOf = estimateCells(terms.flatMap(({ rows }) => rows.flatMap((row) => row ?? [])));
  return terms.map(({ term, rows }) => [
    text(nameFor(term, rows)),
    ...rows.flatMap((row) => {
      if (!row) return [EMPTY, EMPTY, EMPTY];
      const [estimate, error, , p] = cellsOf(row);
      return [
        row.evidence === "clear" ? styled(estimate, STYLES.subheading) : estimate,
        styled(error, STYLES.muted),
        styled(p, STYLES.muted),
      ];
    }),
  ]);
}

const COMPARED = ["n", "pseudor2"];
const ON_ONE_SCALE = ["aic", "bic"];

function fitRows(models: Model[], isComparable: boolean): Cell[][] {
  const tables = models.map(fitStatistics);
  return [...COMPARED, ...(isComparable ? ON_ONE_SCALE : [])].flatMap((name) => {
    const found = tables.map((table) => table.find((statistic) => statistic.name === name));
    const label = found.find(Boolean)?.label;
    const cellOf = (value?: Value): Cell =>
      name === "n"
        ? whole(value)
        : figure(value, (size) => (ON_ONE_SCALE.includes(name) ? "#,##0.0" : formatFor(size)));
    return label === undefined
      ? []
      : [[text(label), ...found.flatMap((statistic) => [cellOf(statistic?.value), EMPTY, EMPTY])]];
  });
}

function describe(page: Page, { name, model }: NamedModel): void {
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
    nested.map(({ small, large, test }, at) => [
      text(`${large.name} against ${small.name}`),
      testStatistic(test.statistic),
      whole(test.df1),
      whole(test.df2),
      pValue(test.p),
      remark(addedNames(nested[at])),
    ]),
  );
  page.note("Each test uses the larger model's standard errors.", ...reasonsOf(nested.map(({ test }) => test.p)));
}

export function comparisonSheet(comparison: ComparedModels, context: ReportContext): SheetPlan {
  const { all, haveOneScale: isComparable, terms, nestings, differingBases } = comparison;
  const models = all.map(({ model }) => model);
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
  page.fact("Rows", commonRowsSentence(comparison));
  page.section("What this says");
  const [first, ...rest] = comparisonSentences(comparison);
  page.headline(first);
  for (const sentence of rest) page.sentence(sentence);
  page.section("The models");
  for (const one of all) describe(page, one);

  page.section("Coefficients");
  const across = (cellsOf: (one: NamedModel) => Cell[]): Cell[] => all.flatMap(cellsOf);
  page.add([EMPTY, ...across(({ name }) => [text(name, { align: "center" }, COLUMNS_PER_MODEL)])], STYLES.header);
  page.table(
    [text("Term"), ...across(() => ["Coefficient", "Std. error", "p"].map((label) => text(label, STYLES.right)))],
    coefficientRows(comparison),
  );
  for (const row of fitRows(models, isComparable)) page.add(row);
  for (const { label, cells } of measureRows(all.map(({ analysis }) => [analysis, analysis.accuracy()?.measures])))
    page.add([text(label), ...cells.flatMap((cell) => [cell, EMPTY, EMPTY])]);
  page.note(
    "A coefficient is in bold where its own report calls it clear.",
    "One that changes much between models depends on what else is held equal.",
    ...differingBases.map((label) => `The models have different bases for ${label}, so do not compare its rows.`),
    "How well each predicts is measured on unseen rows.",
    isComparable && "Lower AIC and BIC are better.",
    ...reasonsOf(terms.flatMap(({ rows }) => rows.map((row) => row?.p))),
  );

  page.section("Does the larger model do better?");
  nestingTable(page, nestings);
  return page.finish();
}
