import { reservedColumns } from "../../core/design/formula-for";
import { levelName, listedFactors } from "../../core/formula/coding";
import { columnsOf } from "../../core/formula/expression";
import { formatFormula } from "../../core/formula/format";
import { variablesOf } from "../../core/inference/terms";
import { type Model, modelsOf, type System } from "../../core/model/model";
import { hasBase, hasBaseClass } from "../../core/model/traits";
import { anyName } from "../../core/options/syntax";
import { counted, listed } from "../../core/text";
import { exists } from "../../core/value";
import { coefficientTable } from "../../tables/coefficients";
import { fitStatistics } from "../../tables/statistics";
import type { Grid } from "../protocol";
import { coefficientGrid } from "./layouts";

const MOST_ROWS_NAMED = 10;

function basesOf(model: Model): string[] {
  const { estimator, outcome, coding } = model;
  const classBase = hasBaseClass(estimator) ? [`${outcome.label}: ${outcome.levels![0]}`] : [];
  const factors = listedFactors(coding).filter((factor) => hasBase(model, factor));
  return [...classBase, ...factors.map((factor) => levelName(factor, factor.base!))];
}

function description(model: System): Grid {
  const { estimator, fit, table, options } = model;
  const models = modelsOf(model);
  const bases = [...new Set(models.flatMap(basesOf))];
  const reserved = reservedColumns(table, options);
  return [
    ["Model", estimator.title],
    ["Formula", formatFormula(models[0].formula)],
    ...models.flatMap(({ outcome }) =>
      outcome.event === undefined ? [] : [["Event (counts as 1)", `${outcome.label}: ${outcome.event}`]],
    ),
    ["Standard errors", fit.precision ? model.covariance().description : "None"],
    ["Confidence level", model.settings.level],
    ...bases.map((base) => ["Base level", base]),
    ...(reserved.length > 0 ? [["Used by the options", listed(reserved, "and", Infinity)]] : []),
  ];
}

function leftOut({ sample, table }: System): Grid {
  return sample.leftOut.map(({ reason, rows }) => {
    const named = Array.from(rows.subarray(0, MOST_ROWS_NAMED), (row) => table.rowNumber(row)).join(", ");
    return [
      "Left out",
      `${counted(rows.length, "row")}: ${reason} (${rows.length === 1 ? "row" : "rows"} ${named}${rows.length > MOST_ROWS_NAMED ? "…" : ""})`,
    ];
  });
}

function uncheckedZeros(system: System): string[] {
  const { table, design } = system;
  const used = new Set([
    ...design.equations.flatMap(({ formula }) => columnsOf(formula.outcome)),
    ...variablesOf(system),
  ]);
  const names = [...used].filter((name) => table.hasUncheckedZeros(table.indexOf(name)));
  if (names.length === 0) return [];
  return [
    `The zeros in ${listed(names)} could not be checked: empty cells become 0 in a computed array. Add zeros=real if they are data, or zeros=${anyName.write(names[0])}: blank if not.`,
  ];
}

/** Everything about a model, in one spill to read. */
export function summaryGrid(model: System): Grid {
  const rows = coefficientTable(model);
  const gaps = rows.flatMap(({ term, estimate, statistic }) =>
    exists(estimate) && !exists(statistic) ? [{ term, reason: statistic.reason }] : [],
  );
  const gapNotes = gaps.map(({ term, reason }) =>
    gaps.length === rows.length && reason === gaps[0].reason ? reason : `${term}: ${reason}`,
  );
  const notes = new Set([...model.notes, ...gapNotes, ...(model.fit.precision ? model.covariance().notes : [])]);
  return [
    ...coefficientGrid(rows, model.estimator),
    [],
    ...fitStatistics(model).map(({ label, value }) => [label, value]),
    [],
    ...description(model),
    ...leftOut(model),
    ...[...notes, ...uncheckedZeros(model)].map((note) => ["Note", note]),
  ];
}
