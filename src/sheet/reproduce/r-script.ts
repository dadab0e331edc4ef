// An R script that reads the same cells and gives the same table of coefficients.
import { answersFor } from "../../core/data/answers";
import type { Table } from "../../core/data/table";
import { equationLabel, instrumentTerms } from "../../core/design/formula-for";
import { selectedRows } from "../../core/design/scope";
import { looksBack, sourceOf } from "../../core/formula/expression";
import { type Model, modelsOf, type System } from "../../core/model/model";
import { errorsAllowFor } from "../../core/model/traits";
import { refuse } from "../../core/refusal";
import { fold } from "../../core/text";
import { guideOf } from "../../guides";
import type { RCall } from "../../guides/guide";
import { rTable } from "../../guides/r-errors";
import { lines, rName, rText, rVector } from "../../guides/r-syntax";
import { areaAddress } from "../../plan/address";
import type { ReportContext } from "../context";
import { checkRepeatable } from "./excel";
import { RColumns } from "./r-columns";
import { rFormula } from "./r-formula";
import { rRecoding, rSelection } from "./r-rows";

function reading(table: Table, { sheetName }: ReportContext, hasLags: boolean): string[] {
  const [first, last] = [0, table.names.length - 1].map((index) => table.place(0, index));
  if (!first || !last || !table.layout.hasHeader)
    refuse("no-reference", "A script needs the data under a row of headers.", "Give each column a name.");
  const area = {
    row: first.row - 1,
    column: first.column,
    rows: table.rowCount + 1,
    columns: last.column - first.column + 1,
  };
  const where = `sheet = ${rText(sheetName)}, range = "${areaAddress(area)}"`;
  // Empty rows go with the incomplete ones, unless a lag would count them.
  const skipped = table.skipped.filter(({ reason }) => hasLags || reason !== "empty").flatMap(({ rows }) => [...rows]);
  // R names a header that is a date or a percentage by its number.
  const renamed = table.names.flatMap((name, index) =>
    /^\d|\d$/.test(name) && rName(name) !== name
      ? `names(d)[${table.place(0, index)!.column - first.column + 1}] <- ${rText(name)}`
      : [],
  );
  return lines(
    `d <- as.data.frame(readxl::read_excel("your-workbook.xlsx", ${where}, na = c("", "N/A")))`,
    renamed,
    skipped.length > 0 && `d <- d[-${rVector(skipped.map((row) => row + 1))}, ]  # not data`,
    table.skipped.some(({ reason }) => reason === "header") &&
      "d <- type.convert(d, as.is = TRUE)  # repeated headers made every column text",
  );
}

/** Numbers that the options make missing. */
function missingCodes({ table, options }: Model): string[] {
  return table.names.flatMap((name) => {
    const { missingCodes: codes } = answersFor((column) => fold(column) === fold(name), options);
    return codes.length > 0 ? `d$${rName(name)}[d$${rName(name)} %in% ${rVector(codes)}] <- NA` : [];
  });
}

/** Numbers the times. Where they are not all one period apart, the script is told of each longer step. */
function periodCode({ scope }: Model, time: string): string {
  const { rows, clock } = scope.series();
  const times = Float64Array.from(new Set(Float64Array.from(rows, (row) => scope.ordering.times![row]))).sort();
  const steps = Array.from(times, (now, at) =>
    at === 0 ? 1 : Math.round((clock!.tick(now) - clock!.tick(times[at - 1])) / clock!.step),
  );
  const odd = [...steps.keys()].filter((at) => steps[at] !== 1);
  const rank = `match(${time}, sort(unique(${time})))`;
  if (odd.length === 0) return rank;
  return `cumsum(replace(rep(1, ${steps.length}), ${rVector(odd.map((at) => at + 1))}, ${rVector(odd.map((at) => steps[at]))}))[${rank}]`;
}

const IN_ROW_ORDER = "d$.period <- seq_len(nrow(d))";

/** Defines `before(k)`: for each row, the one k periods earlier in its series. */
function series(model: Model, columns: RColumns): string[] {
  const { options } = model;
  const [panel, time] = [
    options.panel && `d$${columns.option(options.panel)}`,
    options.time && columns.times(options.time),
  ];
  const key = (back: string): string => (panel ? `paste(${panel}, d$.period - ${back})` : `d$.period - ${back}`);
  return lines(
    (panel || time) && `d <- d[order(${lines(panel, time).join(", ")}, na.last = NA), ]`,
    time ? `d$.period <- ${periodCode(model, time)}` : IN_ROW_ORDER,
    `before <- function(k) match(${key("k")}, ${key("0")})`,
  );
}

/** The column of `d` that weights the fit, and the lines that repeat and weight its rows. */
function weighting({ options, estimator }: Model, columns: RColumns): { weights?: string; steps: string[] } {
  const [given, counts, trials] = [options.weights, options.counts, options.trials].map(
    (name) => name && columns.option(name),
  );
  const steps = lines(counts && `d <- d[rep(seq_len(nrow(d)), d$${counts}), , drop = FALSE]`);
  if (!given || estimator.weightsAre === "precision") return { weights: given ?? trials, steps };
  return { weights: ".w", steps: [...steps, `d$.w <- d$${given} / mean(d$${given})${trials ? ` * d$${trials}` : ""}`] };
}

/** One equation as R code. It is written under its own options, and so with its own instruments. */
function equationIn(given: Model) {
  const model = { ...given, options: { ...given.options, ...given.equation.options } };
  const columns = new RColumns(model);
  const { formula, preparation } = rFormula(model, columns);
  const { weights, steps } = weighting(model, columns);
  const call: RCall = {
    model,
    formula,
    weight: weights ? `d$${weights}` : "1",
    data: `${formula}, data = d${weights ? `, weights = ${weights}` : ""}`,
  };
  return { model, columns, call, steps, coding: () => lines([...columns.categories], preparation) };
}

type REquation = ReturnType<typeof equationIn>;

const complete = ({ needed }: RColumns): string => `complete.cases(d[${rVector([...needed].map(rText))}])`;

/** For an equation that has fewer rows than the last, whose outcome then says which it has. */
const whenSeen = ({ model }: REquation, last: REquation): string | false =>
  model.sample !== last.model.sample && `with(d, ${last.columns.outcome()}) %in% 1`;

function fitting(equations: REquation[]): string[] {
  const [{ model, call, coding }] = equations;
  const guide = guideOf(model);
  if (equations.length === 1) return [...coding(), ...guide.r(call)];
  const alone = equations.flatMap((equation) => {
    const seen = whenSeen(equation, equations.at(-1)!);
    const steps = lines(seen && `d <- d[${seen}, ]`, equation.coding(), guide.rAlone!(equation.call));
    const name = rText(equationLabel(equation.model.formula));
    return [`E[[${name}]] <- local({`, ...steps.map((step) => `  ${step}`), "})"];
  });
  return ["E <- list()  # each equation alone", ...alone, ...guide.r(call)];
}

/** The script of one equation of a system fits them all. */
export function rScript(given: System, context: ReportContext): string[] {
  const system = given.partOf?.system ?? given;
  const { table, options, estimator, scope } = system;
  checkRepeatable(table);
  const equations = modelsOf(system).map(equationIn);
  const last = equations.at(-1)!;
  const { model, columns, steps } = last;
  const selection = rSelection(model, columns);
  const coded = equations.flatMap(({ model: { coding } }) => coding.factors);
  const distinct = new Map(coded.map((factor) => [sourceOf(factor.expression), factor]));
  const recoding = rRecoding({ ...model, coding: { ...model.coding, factors: [...distinct.values()] } });
  const fit = fitting(equations);
  const ofAll = (part: "guards" | "blanks" | "derived") => [
    ...new Set(equations.flatMap(({ columns }) => [...columns[part]])),
  ];

  const factors = equations.flatMap(({ model: { formula } }) => [formula.outcome, ...formula.terms.flat()]);
  const hasLags = [...factors, ...instrumentTerms(table, options).flat()].some(looksBack);
  const followsTime = errorsAllowFor(model, "time") || estimator.allowsFor.includes("time");
  const ordering = hasLags || followsTime ? series(model, columns) : [];
  for (const name of lines(options.time, options.panel, options.cluster)) columns.option(name);
  // Lags reach into the rows that `where` leaves out, if those belong to the same series.
  const selectsLast = ordering.length > 0 && scope.series().rows.length > selectedRows(table, options).rows.length;
  const withoutZeros = (model.sample.leftOut.some(({ kind }) => kind === "zeroGroup") ? options.absorb! : []).map(
    (name) =>
      `d <- d[with(d, ave(${columns.outcome()}, ${columns.option(name)})) > 0, ]  # groups that are all 0 tell nothing`,
  );
  const positive = lines(options.weights, options.trials, options.exposure).map(
    (name) => ` & d$${columns.option(name)} > 0`,
  );
  const usable = equations.map((equation) => {
    const seen = whenSeen(equation, last);
    return seen ? `(${complete(equation.columns)} | !${seen})` : complete(equation.columns);
  });
  return lines(
    reading(table, context, hasLags),
    missingCodes(model),
    ofAll("guards"),
    selectsLast ? [] : selection,
    ordering,
    ofAll("blanks"),
    recoding,
    ofAll("derived"),
    selectsLast ? selection : [],
    `d <- d[${usable.join(" & ")}${positive.join("")}, , drop = FALSE]`,
    withoutZeros,
    steps,
    followsTime && options.time === undefined && IN_ROW_ORDER,
    fit,
    system.fit.precision ? rTable(system) : "coef(m)",
  );
}
