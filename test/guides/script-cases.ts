// The models whose R scripts test/reference/scripts.R runs, and the made-up sheet that they read.
import { fitSystem } from "../../src/core/model/model";
import { MODEL_NAMES } from "../../src/core/options/names";
import { parseOptions } from "../../src/core/settings/parse";
import { accepts, errorKindsOf, resolve } from "../../src/core/settings/resolve";
import { rScript } from "../../src/sheet/reproduce/r-script";
import { CONTEXT, madeUp, paneTable } from "../report/support";

const rounded = (value) => Number(value.toFixed(4));

export const SHEET = madeUp(360, (random, at) => {
  const [a, b, z, shock] = [5 + 2 * random.normal(), 10 * random.uniform(), random.normal(), random.normal()].map(
    rounded,
  );
  const pickOf = (...levels) => levels[Math.floor(levels.length * random.uniform())];
  const g = pickOf("p", "q", "r");
  const index = 0.3 * (a - 5) - 0.15 * (b - 5) + (g === "q" ? 0.5 : 0);
  const y = rounded(10 + index + shock * (0.7 + b / 15));
  const price = rounded(z + 0.3 * a + 0.8 * shock + random.normal());
  const appeal = [0, index, -index / 2].map((value) => value + 1.3 * random.normal());
  const size = pickOf(1, 2, 3, 4, 5);
  return {
    firm: `F${10 + Math.floor(at / 24)}`,
    year: 2001 + (at % 24),
    day: 45658 + at,
    a: at % 100 === 7 ? null : a,
    b,
    twice: rounded(2 * a - b),
    g,
    // No row is both q and v.
    h: g === "q" ? "u" : pickOf("u", "v"),
    z,
    triple: rounded(3 * z),
    price,
    "price in cents": rounded(100 * price),
    w: rounded(0.5 + 2 * random.uniform()),
    size,
    y,
    capped: Math.min(Math.max(y, 9), 12),
    seen: y > 8 ? y : null,
    yes: index + 1.5 * random.normal() > 0 ? "Yes" : "No",
    pick: ["bus", "car", "walk"][appeal.indexOf(Math.max(...appeal))],
    count: Math.floor(size * Math.exp(index / 2) * 2 * random.uniform()),
    calls: Math.floor(size * Math.exp(index / 2 + shock)),
    amount: rounded(Math.exp(y / 3)),
    rating: ["low", "fair", "good", "top"][[9, 10, 11.5].filter((cut) => y > cut).length],
    demand: rounded(y - 0.6 * price),
    town: at % 9 === 4 ? null : at % 40 === 1 ? `T${at}` : ["west", "east"][at % 2],
    bought: price > 1 ? "Yes" : "No",
    spend: price > 1 ? y : null,
  };
});

/** For each model: how its formula begins, and the options that it needs. */
const MODELS = {
  ols: ["y ~"],
  logit: ["yes ~"],
  probit: ["yes ~"],
  multinomial: ["pick ~"],
  poisson: ["count ~", "exposure=size"],
  negbin: ["calls ~", "exposure=size"],
  gamma: ["amount ~"],
  ordered: ["rating ~", "order=low, fair, good, top"],
  tobit: ["capped ~", "lower=9; upper=12"],
  truncated: ["seen ~", "lower=8"],
  iv: ["demand ~ price +", "endogenous=price; instruments=z"],
  // Where a quantile divides a category exactly, several fits tie and R may pick another.
  quantile: ["y ~", "quantile=0.37"],
  ridge: ["y ~", "lambda=5"],
  curve: ["calls ~ {top} * exp({k} * y) + terms(…)"],
  fgls: ["y ~"],
  arma: ["y ~", "time=year; panel=firm"],
  prais: ["y ~", "time=year; panel=firm"],
  cochrane: ["y ~", "time=year; panel=firm"],
  stein: ["y ~"],
  sur: ["price ~ z + a; y ~"],
  "3sls": ["Price = price ~ z + triple + a + size; demand ~ price +"],
  heckman: ["spend ~ a + b + g; bought ~ z +"],
  biprobit: ["yes ~ a + b; bought ~ z +"],
};

const [PLAIN, DROPPED] = ["a + b + g", "a + b + twice + g"];

function casesOf(model) {
  if (!MODELS[model]) throw new Error(`Add model=${model} to MODELS in test/guides/script-cases.ts.`);
  const [start, own] = MODELS[model];
  const { estimator, errors } = resolve({ model });
  const weights = accepts(model, "weights") && "weights=w";
  const otherErrors = [
    ...errorKindsOf(estimator).flatMap((kind) => (kind === errors.kind ? [] : `se=${kind}`)),
    ...(accepts(model, "cluster") ? ["cluster=firm"] : []),
  ];
  return [
    [PLAIN],
    [DROPPED],
    ["a + g * h + b"],
    ...(weights ? [[PLAIN, weights]] : []),
    ...otherErrors.map((option) => [DROPPED, weights, option]),
  ].map(([terms, ...options]) => [
    start.includes("…") ? start.replace("…", terms) : `${start} ${terms}`,
    [`model=${model}`, own, ...options].filter(Boolean).join("; "),
  ]);
}

/** Each is a formula and its options. */
export const CASES = [
  ...MODEL_NAMES.flatMap(casesOf),
  ["y ~ a + b + twice", "cluster=firm, year"],
  ["size ~ a + g", "model=ordered"],
  ["amount ~ a + g", "model=poisson"],
  ["count ~ a + b + twice", "model=poisson; absorb=firm; exposure=size; se=HC3"],
  // Some of these groups are all 0.
  ["count ~ a + b", "model=poisson; absorb=year; where=size: 1; se=HC1"],
  ["y ~ a + g", "counts=size; se=HC3"],
  ["y ~ saturate(carry(a^2, 0.6), 40) + sin(b)", "time=year; panel=firm"],
  ["amount ~ {b} * saturate(y^8, {half})", "counts=size"],
  ["y ~ {c} * carry(a, {rate}) + {d} * lag(exp(-b / 9 + z * {k from 0 to 1}))", "time=day; absorb=g; se=HAC"],
  ["yes ~ a + g", "model=logit; counts=size; weights=w"],
  ...["logit", "probit"].flatMap((model) => [
    ["count ~ a + g", `model=${model}; trials=year`],
    ["count / year ~ a + g", `model=${model}; trials=year; weights=w`],
    ["b / 10 ~ a + g", `model=${model}`],
  ]),
  ["y ~ a + b + twice + g", "absorb=firm; cluster=firm"],
  ["y ~ a + b", "absorb=year, firm; cluster=firm"],
  ["y ~ a * among(year, 2003, 2010, 2021)", "se=HC1"],
  ["count ~ a + b", "model=poisson; absorb=firm, year"],
  ["demand ~ price + a", "endogenous=price; instruments=z; absorb=firm, year"],
  ["y ~ lag(a) + b + g", "se=HAC; lags=2; time=year; panel=firm; base=g: r"],
  ["y ~ a + g + b", "where=g: p"],
  ["y ~ a + b", "where=b > 2, size <= 4, g <> q, z <> 0, day < 2025-11-01"],
  ["y ~ ln(a + 9) + I(a^2) + a:b + town", "blanks=keep; merge=5"],
  ["yes ~ bin(a, 5) + town + cat(size)", "model=logit; blanks=keep; merge=68"],
  ["demand ~ price + a", "endogenous=price; instruments=z; blanks=keep"],
  ["y ~ a + b + twice + twice:g", "se=HC1"],
  // R would put the months in alphabetical order, and so drop others.
  ["y ~ quarter(day) + month(day) + a", "se=HC1"],
  ["y ~ a + size + cat(size)", "se=HAC"],
  ["y ~ g", "where=g: p"],
  ["y ~ lag(a) + diff(a) + a", "model=prais; se=HAC"],
  ["pick ~ year + [price in cents] + price", "model=multinomial"],
  ["demand ~ a + b + twice", "endogenous=a; instruments=z, price"],
  ["y ~ a + b + twice - 1", "model=ridge"],
  ["y ~ a + b + z - 1", "model=stein"],
  ["capped ~ a + b + twice + g", "model=quantile; quantile=0.47; lower=9; upper=12"],
  ["y ~ a + b", "model=quantile; quantile=0.7; lower=10; weights=w"],
  ["y ~ lag(a) + g; price ~ z; calls ~ a + g", "model=sur; se=HAC; time=year; panel=firm; base=g: r"],
  ["D = demand ~ price + b; S = demand ~ price + z", "model=3sls; endogenous=price; instruments=g; counts=size"],
  ...["", "; se=HC1; weights=w"].map((more) => [
    "ln(spend) ~ a + twice + b; bought ~ z + g",
    `model=heckman; method=twostep${more}`,
  ]),
  ["spend ~ a + town; blank(spend) ~ a + z", "model=heckman; blanks=keep; merge=5"],
  ["yes ~ bought + a; bought ~ z + a", "model=biprobit"],
  ["yes ~ a + b + twice", "model=multinomial; se=HC0"],
  ["pick ~ a + g + b", "model=multinomial; where=g: p; base=pick: car"],
  ["capped ~ a + b + twice", "model=tobit; lower=9; upper=12; cluster=firm, year"],
  ["demand ~ price + a + [price in cents]", "endogenous=price; instruments=z"],
  ["demand ~ price + a", "endogenous=price; instruments=z, triple, g; se=HC3"],
  ["demand ~ price + a + b + twice", "endogenous=price; instruments=z, g; absorb=firm; cluster=firm"],
];

const TABLE = paneTable(SHEET);

export function runCase(formula, options) {
  const model = fitSystem(TABLE, formula, parseOptions(options));
  return { name: `${formula} | ${options}`, model, script: rScript(model, CONTEXT) };
}
