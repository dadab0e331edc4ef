// The lines of an R script for where=, blanks=keep and merge=.
import { isoDate } from "../../core/data/dates";
import { BLANK, findLevel } from "../../core/data/levels";
import { OTHER } from "../../core/design/recoding";
import { rowTests } from "../../core/design/where";
import { column, withoutCat } from "../../core/formula/expression";
import { readersOf } from "../../core/formula/source";
import type { Model } from "../../core/model/model";
import { attempt } from "../../core/refusal";
import { lines, rName, rText, rVector } from "../../guides/r-syntax";
import { DATE_UNITS, dateOffset, unitsOf } from "../../words/units";
import type { RColumns } from "./r-columns";

const rDate = (serial: number): string => `as.Date("${isoDate(serial)}")`;

export function rSelection({ table, options }: Model, columns: RColumns): string[] {
  return rowTests(readersOf(table), options.where ?? []).map(({ column: { name }, rule }) => {
    if ("levels" in rule) return `d <- d[as.character(d$${rName(name)}) %in% ${rVector(rule.levels.map(rText))}, ]`;
    const { compare, limit, isDate } = rule;
    const [values, against] =
      isDate || unitsOf(table, name) === DATE_UNITS
        ? [columns.date(column(name)), rDate(isDate ? limit : limit + dateOffset(options))]
        : [`d$${rName(name)}`, limit];
    return `d <- d[which(${values} ${compare.replace("<>", "!=")} ${against}), ]`;
  });
}

function fills({ table, frame: { source } }: Model): string[] {
  return [...(source.recoded?.filled ?? [])].flatMap((name) => {
    const isDate = unitsOf(table, name) === DATE_UNITS;
    const { fill } = (!isDate && attempt(() => source.numbers(name)).value) || source.dates(name);
    const values = `d$${rName(name)}`;
    return fill === undefined ? [] : `${values}[is.na(${values})] <- ${isDate ? rDate(fill) : fill}  # the median`;
  });
}

function merges({ coding, scope, frame, options }: Model): string[] {
  return coding.factors.flatMap(({ expression, levels }) => {
    const subject = withoutCat(expression);
    if (!levels || subject.kind !== "column") return [];
    const [given, read] = [scope, frame].map(({ source }) => source.categories(subject.name));
    const changed = frame.rows.filter((row) => given.levels[given.codes[row]] !== read.levels[read.codes[row]]);
    const merged = [...new Set(changed.map((row) => given.codes[row]))].flatMap((code) => given.levels[code] ?? []);
    if (changed.length === 0) return [];
    const values = `d$${rName(subject.name)}`;
    const other = rText(levels[findLevel(levels, OTHER)] ?? "");
    return lines(
      `${values} <- as.character(${values})`,
      options.blanks === "keep" && `${values}[is.na(${values})] <- ${levels.includes(BLANK) ? rText(BLANK) : other}`,
      merged.length > 0 && `${values}[${values} %in% ${rVector(merged.map(rText))}] <- ${other}`,
      `${values} <- factor(${values}, ${rVector(levels.map(rText))})`,
    );
  });
}

export const rRecoding = (model: Model): string[] =>
  model.frame.source.recoded ? [...fills(model), ...merges(model)] : [];
