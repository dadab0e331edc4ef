// The functions of the formula language. All that the add-in knows of one is in its row.
import { calendarDate, MONTHS, WEEKDAYS } from "../data/dates";
import { BLANK } from "../data/levels";
import { counted } from "../text";
import { carried } from "./carry";
import type { FormulaFunction, Wording } from "./function-kinds";
import { exponential, logarithm, root } from "./inverse";
import { OPERATORS, pairwise } from "./operators";

export const NOT_BLANK = "known";
/** The levels of among(). */
export const NOT_AMONG = "No";
export const IS_AMONG = "Yes";

export const DAYS_PER_YEAR = 365.25;

const ours = (phrase: Wording["phrase"]): Wording => ({ opensWith: "ours", phrase });
const AS_ARGUMENT: Wording = { opensWith: "argument", phrase: (x) => x };

const DATE_PART = { isCategory: true, readsDates: true } as const;
const SEASON = { ...DATE_PART, isSeasonal: true } as const;
const PERIODS_BACK = {
  looksBack: true,
  movesAlone: true,
  keepsUnits: true,
  complete: ([count = 1, ...extra]: number[]) =>
    extra.length === 0 && Number.isInteger(count) && count >= 1 ? [count] : undefined,
} as const;

/** One that Excel and R both know by this name. */
const trigonometric = (name: "sin" | "cos" | "atan", slope: (x: number) => number) =>
  ({
    kind: "transformation",
    example: `${name}(Angle)`,
    value: Math[name],
    slope,
    excel: (x: string) => `${name.toUpperCase()}(${x})`,
    r: (x: string) => `${name}(${x})`,
  }) as const;

const ROWS = {
  ln: {
    kind: "transformation",
    example: "ln(Sales)",
    logBase: Math.E,
    value: Math.log,
    slope: (x) => 1 / x,
    inverse: exponential(1),
    excel: (x) => `LN(${x})`,
    r: (x) => `log(${x})`,
  },
  log10: {
    kind: "transformation",
    example: "log10(Sales)",
    logBase: 10,
    value: Math.log10,
    slope: (x) => 1 / (x * Math.LN10),
    inverse: exponential(Math.LN10),
    excel: (x) => `LOG10(${x})`,
    r: (x) => `log10(${x})`,
  },
  sqrt: {
    kind: "transformation",
    example: "sqrt(Area)",
    value: Math.sqrt,
    slope: (x) => 0.5 / Math.sqrt(x),
    inverse: root(0.5),
    excel: (x) => `SQRT(${x})`,
    r: (x) => `sqrt(${x})`,
  },
  exp: {
    kind: "transformation",
    example: "exp(Rate)",
    value: Math.exp,
    slope: Math.exp,
    inverse: logarithm(Math.E),
    excel: (x) => `EXP(${x})`,
    r: (x) => `exp(${x})`,
  },
  abs: {
    kind: "transformation",
    example: "abs(Gap)",
    value: Math.abs,
    slope: Math.sign,
    excel: (x) => `ABS(${x})`,
    r: (x) => `abs(${x})`,
  },
  sin: { ...trigonometric("sin", Math.cos), isWave: true },
  cos: { ...trigonometric("cos", (x) => -Math.sin(x)), isWave: true },
  atan: trigonometric("atan", (x) => 1 / (1 + x * x)),
  saturate: {
    kind: "transformation",
    example: "saturate(TV, 120), with a half-way point above 0",
    limits: [Number.MIN_VALUE, Infinity],
    words: { opensWith: "argument", phrase: (x) => `${x} (saturating)` },
    value: (x, [half]) => x / (x + half),
    slope: (x, [half]) => half / (x + half) / (x + half),
    byConstant: (x, [half]) => -x / (x + half) / (x + half),
    excel: (x, [half]) => `(${x}/(${x}+${String(half).toUpperCase()}))`,
    r: (x, [half]) => `(${x} / (${x} + ${half}))`,
  },
  carry: {
    kind: "running",
    looksBack: true,
    keepsUnits: true,
    example: "carry(TV, 0.6), with a rate from 0 to 1",
    limits: [0, 1],
    words: { opensWith: "argument", phrase: (x) => `${x} with carry-over` },
    run: (x, history, [rate]) => carried(x, history, rate),
    excel: (x, [rate]) => `(${x}/${String(1 - rate).toUpperCase()})`,
    r: (x, [rate]) => `carry(${x}, ${rate}, d$.step)`,
  },
  cat: { kind: "asLevels", isCategory: true, example: "cat(Store)", aliases: ["c", "factor"], words: AS_ARGUMENT },
  among: { kind: "membership", isCategory: true, example: "among(Store, Leeds, [New York])", words: AS_ARGUMENT },
  blank: {
    kind: "grouping",
    isCategory: true,
    example: "blank(Income)",
    key: (x) => Number(Number.isNaN(x)),
    level: (key) => (key ? BLANK : NOT_BLANK),
    excel: (x) => `1*(${x}="")`,
    r: (x) => `ifelse(is.na(${x}), "${BLANK}", "${NOT_BLANK}")`,
    words: ours((x) => `the entry for ${x}`),
  },
  year: {
    kind: "grouping",
    ...DATE_PART,
    example: "year(Date)",
    key: (date) => calendarDate(date).year,
    level: (year) => String(year),
    excel: (date) => `YEAR(${date})`,
    r: (date) => `format(${date}, "%Y")`,
    words: ours((date) => `the year of ${date}`),
  },
  quarter: {
    kind: "grouping",
    ...SEASON,
    example: "quarter(Date)",
    key: (date) => Math.ceil(calendarDate(date).month / 3),
    level: (quarter) => `Q${quarter}`,
    excel: (date) => `INT((MONTH(${date})+2)/3)`,
    r: (date) => `quarters(${date})`,
    words: ours((date) => `the quarter of ${date}`),
  },
  month: {
    kind: "grouping",
    ...SEASON,
    example: "month(Date)",
    key: (date) => calendarDate(date).month,
    level: (month) => MONTHS[month - 1],
    excel: (date) => `MONTH(${date})`,
    r: (date) => `month.abb[as.POSIXlt(${date})$mon + 1]`,
    words: ours((date) => `the month of ${date}`),
  },
  weekday: {
    kind: "grouping",
    ...SEASON,
    example: "weekday(Date)",
    key: (date) => calendarDate(date).weekday + 1,
    level: (weekday) => WEEKDAYS[weekday - 1],
    excel: (date) => `WEEKDAY(${date},2)`,
    r: (date) => `c("Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat")[as.POSIXlt(${date})$wday + 1]`,
    words: ours((date) => `the weekday of ${date}`),
  },
  trend: {
    kind: "elapsed",
    readsDates: true,
    movesAlone: true,
    example: "trend(Date)",
    value: (date, origin) => (date - origin) / DAYS_PER_YEAR,
    excel: (date, origin) => `((${date}-${origin})/${DAYS_PER_YEAR})`,
    r: (date, origin) => `(as.numeric(${date} - ${origin}) / ${DAYS_PER_YEAR})`,
    words: ours((date) => `the trend over time (${date})`),
  },
  lag: {
    kind: "past",
    ...PERIODS_BACK,
    isShift: true,
    example: "lag(Price) or lag(Price, 2), with a whole number of periods from 1 up",
    reads: ([periods]) => [periods],
    value: (at, [periods]) => at(periods),
    excel: (at, [periods]) => at(periods),
    r: (at, [periods]) => at(periods),
    words: { opensWith: "argument", phrase: (x, [periods]) => `${x} ${counted(periods, "period")} earlier` },
  },
  diff: {
    kind: "past",
    ...PERIODS_BACK,
    subtracts: true,
    example: "diff(Sales) or diff(Sales, 12), with a whole number of periods from 1 up",
    shown: ([periods]) => (periods === 1 ? [] : [periods]),
    reads: ([periods]) => [0, periods],
    value: (at, [periods]) => pairwise(at(0), at(periods), OPERATORS["-"].value),
    restore: (changes, at, [periods]) => pairwise(changes, at(periods), OPERATORS["+"].value),
    excel: (at, [periods]) => `(${at(0)}-${at(periods)})`,
    r: (at, [periods]) => `(${at(0)} - ${at(periods)})`,
    words: ours((x, [periods]) => (periods === 1 ? `the change in ${x}` : `the ${periods}-period change in ${x}`)),
  },
  bin: {
    kind: "grouping",
    isCategory: true,
    example: "bin(Age, 30, 50), with the edges in rising order",
    complete: (edges) =>
      edges.length > 0 && edges.every((edge, i) => i === 0 || edge > edges[i - 1]) ? edges : undefined,
    // Bins are closed on the left, and a value that misses an edge only by rounding has reached it.
    key: (x, edges) => edges.findLastIndex((edge) => x >= edge - Math.abs(edge) * 2 * Number.EPSILON) + 1,
    level: (bin, edges) =>
      bin === 0 ? `<${edges[0]}` : bin === edges.length ? `${edges[bin - 1]}+` : `${edges[bin - 1]} to <${edges[bin]}`,
    excel: (x, edges) => `SUMPRODUCT(1*(${edges}<=${x}))`,
    r: (x, edges) => `cut(${x}, c(-Inf, ${edges.join(", ")}, Inf), right = FALSE, dig.lab = 15)`,
    words: AS_ARGUMENT,
  },
} satisfies Record<string, FormulaFunction>;

export type FunctionName = keyof typeof ROWS;

export const FORMULA_FUNCTIONS: Record<FunctionName, FormulaFunction> = ROWS;
