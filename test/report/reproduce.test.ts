import { MONTHS } from "../../src/core/data/dates";
import { fitModel } from "../../src/core/model/model";
import { functionCall } from "../../src/sheet/reproduce/excel";
import { rScript } from "../../src/sheet/reproduce/r-script";
import { problemOf } from "../support/cells";
import { CONTEXT, madeUp, paneTable, requestOf, sampleTable } from "./support";

function scriptOf(table, ...request) {
  const { formula, options } = requestOf(...request);
  return rScript(fitModel(table, formula, options), CONTEXT);
}

test("the R script carries the rows, the lags, the bases and the errors", () => {
  const options = "where=Region: West; time=Week; panel=Store; absorb=Store; cluster=Store; base=Season: Winter";
  expect(scriptOf(sampleTable("Store sales"), "ln(Sales) ~ lag(Price) + Season + [Ad spend]^2", options)).toEqual([
    'd <- as.data.frame(readxl::read_excel("your-workbook.xlsx", sheet = "Data", range = "A1:J2625", na = c("", "N/A")))',
    "d <- d[order(d$Store, d$Week, na.last = NA), ]",
    "d$.period <- match(d$Week, sort(unique(d$Week)))",
    "before <- function(k) match(paste(d$Store, d$.period - k), paste(d$Store, d$.period - 0))",
    "d$`lag(Price, 1)` <- d$Price[before(1)]",
    'd <- d[as.character(d$Region) %in% "West", ]',
    'd <- d[complete.cases(d[c("Sales", "Store", "lag(Price, 1)", "Season", "Ad spend", "Week")]), , drop = FALSE]',
    'd$Season <- relevel(factor(d$Season), ref = "Winter")',
    "m <- lm(log(Sales) ~ factor(Store) + `lag(Price, 1)` + Season + I(`Ad spend` ^ 2), data = d)",
    'V <- clubSandwich::vcovCR(m, d[["Store"]], "CR2"); df <- clubSandwich::coef_test(m, V)$df_Satt',
    "V <- as.matrix(V)",
    "lmtest::coeftest(m, V, df = df)",
  ]);
});

test("a header or a level stays a name or a string in R", () => {
  const grid = madeUp(20, (random, at) => ({ if: random.normal(), "a`b\\": at % 2 ? 'x")' : "z" }));
  const script = scriptOf(paneTable(grid), "if ~ [a`b\\]");
  expect(script).toContain('d$`a\\`b\\\\` <- relevel(factor(d$`a\\`b\\\\`), ref = "x\\")")');
  expect(script).toContain("m <- lm(`if` ~ `a\\`b\\\\`, data = d)");
});

test("long text in a formula is joined from pieces that Excel allows, and too long a formula is refused", () => {
  const formula = `y ~ [${'a"'.repeat(300)}]`;
  const pieces = functionCall("TABLE", { formula, options: {} }, "A1:B9")
    .slice('=OLS.TABLE("'.length, -'", A1:B9)'.length)
    .split('"&"');
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThanOrEqual(255);
  expect(pieces.map((piece) => piece.replaceAll('""', '"')).join("")).toBe(formula);
  expect(problemOf(() => functionCall("TABLE", { formula: formula.repeat(12), options: {} }, "A1:B9")).code).toBe(
    "limit",
  );
});

test("the R script stops at months kept as text, which R would put in alphabetical order", () => {
  const grid = madeUp(12, (random, at) => ({ Month: `${MONTHS[at]} 2025`, x: random.normal(), y: random.normal() }));
  expect(scriptOf(paneTable(grid), "y ~ x", "se=HAC; time=Month")[1]).toMatch(/^stopifnot\(inherits\(d\$Month/);
});
