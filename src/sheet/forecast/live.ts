// Cells for the drivers that a forecast holds, and built-in formulas by which its figures follow them.
import { type DesignColumn, involves, isIndicator, type Part } from "../../core/formula/coding";
import { type Expression, functionOf, withoutCat } from "../../core/formula/expression";
import { sum } from "../../core/numeric/vectors";
import { excelNumber } from "../../guides/guide";
import { fixedAddress } from "../../plan/address";
import { heldDrivers } from "../../tables/forecast/outlook";
import type { UnitForecast } from "../../tables/forecast/unit";
import { named } from "../../words/figures";
import type { OutlookWords } from "../../words/outlook";
import { FORMATS } from "../../words/precision";
import type { Plotted } from "../charts/lines";
import type { Cell } from "../layout/cells";
import type { Workings } from "../layout/workings";
import { survivesTyping } from "../what-if/inputs";
import { driverCell } from "./cells";

/** A formula for each series in each period would make a larger sheet slow. */
const MOST_FORMULAS = 5000;
const AS_USUAL = "As usual";

interface Control {
  name: string;
  label: string;
  cell: Cell;
  /** What takes the place of a held value: a number, or with `level` whether it is that one. */
  formula(held: number | string, level?: string): string;
}

export interface Following {
  inputs: { label: string; cell: Cell }[];
  /** A figure of one coming period, or else of them all, as it moves with the inputs, times `scale`. */
  follow(value: number, scale: number, period?: number): Plotted[number];
}

/** Undefined for what reads other rows or makes categories. */
function formulaOf(expression: Expression, valueOf: (name: string) => string): string | undefined {
  const of = (part: Expression) => formulaOf(part, valueOf);
  switch (expression.kind) {
    case "column":
      return valueOf(expression.name);
    case "constant":
      return excelNumber(expression.value);
    case "negate":
      return of(expression.operand) && `(-${of(expression.operand)})`;
    case "arithmetic":
      return (
        of(expression.left) &&
        of(expression.right) &&
        `(${of(expression.left)}${expression.operator}${of(expression.right)})`
      );
    case "call": {
      const [row, argument] = [functionOf(expression), of(expression.argument)];
      return row.kind === "transformation" && argument ? row.excel(argument, expression.constants) : undefined;
    }
  }
}

const canFollow = ({ inputs }: UnitForecast, part: Part): boolean =>
  part.factor.variables.every((name) => inputs.some((input) => input.name === name)) &&
  (isIndicator(part)
    ? withoutCat(part.factor.expression).kind === "column"
    : formulaOf(part.base, () => "1") !== undefined);

function choiceControl(workings: Workings, name: string, levels: string[], common?: string): Control {
  const all = common === undefined ? [AS_USUAL, ...levels] : levels;
  const shown = all.every(survivesTyping) ? all : all.map(named);
  const choices = workings.column(shown);
  const { cell, address } = workings.input({ value: shown[common === undefined ? 0 : all.indexOf(common)], choices });
  const places = fixedAddress(workings.column(all.map((_, at) => at + 1)));
  const found = workings.formula(`SUMPRODUCT(EXACT(${fixedAddress(choices)},${address}&"")*${places})`);
  const chosen = workings.formula(`IF(${found}=0,NA(),${found})`);
  const formula = (held: number | string, level = "") =>
    `IF(OR(${chosen}=${all.lastIndexOf(level) + 1}${common === undefined && String(held) === level ? `,${chosen}=1` : ""}),1,0)`;
  return { name, label: name, cell, formula };
}

/** Numbers that differ by series or period are all moved by one percentage. */
function controlOf(workings: Workings, words: OutlookWords, name: string, common?: number | string): Control | [] {
  const { outlook } = words;
  const parts = outlook.series.flatMap((one) =>
    one.drivers
      .filter(({ column }) => involves(column, name))
      .flatMap(({ column }) => column.parts.map((part) => ({ one, part }))),
  );
  if (!parts.every(({ one, part }) => canFollow(one, part))) return [];
  const factors = parts.map(({ part }) => part.factor).filter(({ variables }) => variables.includes(name));
  if (factors.some(({ levels }) => levels)) {
    const shared = factors[0].levels?.filter((level) => factors.every(({ levels }) => levels?.includes(level))) ?? [];
    const first = common === undefined ? undefined : String(common);
    return shared.includes(first ?? shared[0]) ? choiceControl(workings, name, shared, first) : [];
  }
  if (common === undefined) {
    const { cell, address } = workings.input({ value: 0, style: { numberFormat: FORMATS.signedShare } });
    return {
      name,
      label: `Change in ${name}`,
      cell,
      formula: (held) => `(${excelNumber(Number(held))}*(1+${address}))`,
    };
  }
  const { cell, address } = workings.input(driverCell(words, name, common));
  return { name, label: name, cell, formula: () => address };
}

/** One series' forecast for one coming period. */
function moved(one: UnitForecast, period: number, controls: Control[]): Plotted[number] {
  const valueOf = (name: string, level?: string): string => {
    const { value, from } = one.inputs.find((input) => input.name === name)!.values[period];
    const control = from === "row" ? undefined : controls.find((each) => each.name === name);
    if (control) return control.formula(value, level);
    return excelNumber(Number(level === undefined ? value : String(value) === level));
  };
  const formulaFor = ({ parts }: DesignColumn): string =>
    parts
      .map((part) =>
        isIndicator(part)
          ? valueOf(part.factor.variables[0], part.factor.levels![part.level])
          : `${formulaOf(part.base, valueOf)}^${part.power}`,
      )
      .join("*");
  const shifts = one.drivers
    .filter(({ column }) => controls.some(({ name }) => involves(column, name)))
    .map(
      ({ column, coming, estimate }) =>
        `${excelNumber(estimate)}*(${formulaFor(column)}-${excelNumber(coming[period])})`,
    );
  const { forecast } = one.coming[period];
  if (shifts.length === 0) return forecast;
  return {
    formula: one.isLogged
      ? `=${excelNumber(forecast)}*EXP(${shifts.join("+")})`
      : `=${excelNumber(forecast)}+${shifts.join("+")}`,
  };
}

export function following(workings: Workings, words: OutlookWords): Following {
  const { series, coming, past } = words.outlook;
  const held = series.length * coming.length > MOST_FORMULAS ? [] : heldDrivers(words.outlook);
  const controls = held.flatMap(({ name, common }) => controlOf(workings, words, name, common));
  if (controls.length === 0) return { inputs: [], follow: (value, scale) => scale * value };

  const all = workings.column(coming.flatMap((_, period) => series.map((one) => moved(one, period, controls))));
  const floored = (formula: string) => (past.every(({ actual }) => actual >= 0) ? `MAX(0,${formula})` : formula);
  const sums = coming.map((_, period) =>
    workings.formula(floored(`SUM(${fixedAddress({ ...all, row: period * series.length, rows: series.length })})`)),
  );
  const total = workings.formula(`SUM(${sums[0]}:${sums[sums.length - 1]})`);
  const isLogged = series.every((one) => one.isLogged);
  return {
    inputs: controls,
    follow(value, scale, period) {
      const now = period === undefined ? total : sums[period];
      const was = period === undefined ? sum(coming.map(({ forecast }) => forecast)) : coming[period].forecast;
      const formula = isLogged ? `${now}*${excelNumber(value / was)}` : floored(`${now}+${excelNumber(value - was)}`);
      return { formula: `=${formula}${scale === 1 ? "" : `*${excelNumber(scale)}`}` };
    },
  };
}
