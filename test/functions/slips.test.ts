import { startAddIn } from "../support/add-in";
import { gridOf } from "../support/cells";
import { refusalOf, resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

const { normal } = randomSource(12);
const column = (valueAt) => listOf(24, valueAt);
/** Made up, at A1:G25. */
const ROWS = gridOf({
  Rent: column(() => 9 + normal()),
  "Floor area": column(normal),
  Season: column((i) => `Q${1 + (i % 4)}`),
  Age: column(normal),
  Yield: column(normal),
  Block: column((i) => `Block ${i % 6}`),
  Notes: column(() => null),
});

/** Calculates a formula as typed. As in Excel, a bare word is a cell if it can be, and else #NAME?. */
async function typed(formula: string) {
  const { host, range } = await startAddIn({ Data: ROWS });
  const [, name, list] = /^=?(?:OLS\.)?(\w+)\((.*)\)$/.exec(formula.replace("y, x", "E1:E25, A1:B25"));
  const given = list.split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/).map((part) => {
    const text = part.trim();
    if (text === "") return undefined;
    if (/^[A-Z]{1,3}[1-9]/.test(text)) return range(text);
    if (/^["\d]/.test(text)) return { values: [[JSON.parse(text)]] };
    return { values: [[{ error: text.startsWith("#") ? text : "#NAME?" }]] };
  });
  return host.functions.call(name, given);
}

const messageOf = async (formula: string) => ((await typed(formula))[0][0] as any).message;

test.each([
  ["ROBUSTSE(y, x, HC1)", /^Put HC1 in quotes/, 'ROBUSTSE(y, x, "HC1")'],
  ["STDERR(y, x, HC1)", /^Put HC1 in quotes/, 'STDERR(y, x, , "se=HC1")'],
  ["TABLE(y, x, HC2)", /^Put HC2 in quotes/, 'TABLE(y, x, "se=HC2")'],
  ["STATS(y, x, R2)", /^Put R2 in quotes/, 'STATS(y, x, "R2")'],
  ["ROBUSTSE(y, x, F1:F25)", /each row's group/, 'ROBUSTSE(y, x, "CLUSTER", F1:F25)'],
  ["COEF(y, x, D1:D25)", /Predictors all go in x/, 'COEF("Yield ~ Rent + [Floor area] + Age", A1:E25)'],
  ["TABLE(y, x, D1:D25)", /Predictors all go in x/, 'TABLE("Yield ~ Rent + [Floor area] + Age", A1:E25)'],
  ['FTEST(y, x, D1:D25, "Age")', /Predictors all/, 'FTEST("Yield ~ Rent + [Floor area] + Age", A1:E25, "Age")'],
  ["BYGROUP(y, x, C1:C25)", /Name the column/, 'BYGROUP("Yield ~ Rent + [Floor area]", A1:E25, "Season")'],
  ['STDERR(y, x, "robust")', /options come last/, 'STDERR(y, x, , "se=robust")'],
  ['TABLE("Yield ~ Rent", "A1:F25")', /text and not a range/, 'TABLE("Yield ~ Rent", A1:F25)'],
])("%s is explained, and the call that is shown works", async (slip, cause, right) => {
  const message = await messageOf(slip);
  expect(message).toMatch(cause);
  expect(message).toContain(`=OLS.${right}`);
  expect(await messageOf(right)).toBeUndefined();
});

test.each([
  ["DUMMIES(C1:C25, Q4)", /^Put Q4 in quotes/],
  ["COEF(E2:E25, A2:B25, X1)", /^Put X1 in quotes/],
  ["ROBUSTSE(y, x, HC4)", /^Put HC4 in quotes/],
  ["ROBUSTSE(y, x, CLUSTER, F1:F25)", /for type \(#NAME\?\).*double quotes.*"CLUSTER"/],
  ["COEF(y, x, Rent)", /for term \(#NAME\?\).*double quotes/],
  ["COEF(Yield, Rent)", /for y \(#NAME\?\).*Select the cells/],
  ["COEF(E1:E25, #REF!)", /x is itself the error #REF!/],
  ['TABLE(y, x, "cluster=Block")', /No column of x.*"Block".*"Yield ~ Rent \+ \[Floor area\]", table, "cluster=Block"/],
  ['ROBUSTSE(y, x, "CLUSTER", "Block")', /No column of x is headed "Block"/],
  ['TABLE(y, x, "se=cluster")', /"cluster=" and the name of a column/],
  ['TABLE(y, x, "logit")', /Write "model=logit"/],
  ['TABLE(y, x, "robust=yes")', /Write "se=robust"/],
  [`TABLE("Yield ~ 'Floor area'", A1:F25)`, /not in quotes: write \[Floor area\]/],
  ['TABLE("Yield ~ Rent; se=HC1", A1:F25)', /=OLS.TABLE\("Yield ~ Rent", x, "se=HC1"\)/],
  ['TABLE(A1:F25, "Yield ~ Rent")', /formula comes first/],
  ["TABLE(K1:K25, A1:B25)", /outcome has no values in K1:K25/],
  ["TABLE(G1:G25, A1:B25)", /outcome has no values in G1:G25/],
  ['TABLE("Notes ~ Rent", A1:G25)', /"Notes" has no values in G1:G25/],
  ["TABLE(K1, A1:F25)", /y is empty/],
  ['TABLE("Yield ~ Rent", A1)', /x is a single value/],
  ["PREDICT(7, E1:E25, A1:A25)", /y is a single value.*\(y, x, new_x/],
  ['COEF(E2:E25, A2:B25, "Rent")', /Start both ranges at the header row/],
])("%s is explained", async (slip, explanation) => {
  expect(await messageOf(slip)).toMatch(explanation);
});

test.each([
  ["ROBUSTSE(y, x, K1, K2, K3)", "ROBUSTSE(y, x)"],
  ["STATS(y, x, R3)", "STATS(y, x)"],
  ["COEF(y, x, X1)", "COEF(y, x)"],
  ["DUMMIES(C1:C25, Q5)", "DUMMIES(C1:C25)"],
])("in %s an empty cell leaves the argument out", async (formula, plain) => {
  expect(await messageOf(plain)).toBeUndefined();
  expect(await typed(formula)).toEqual(await typed(plain));
});

test.each([
  ['ROBUSTSE(E1:E25, A1:E25, "HC1")', /also among the predictors/],
  ['FTEST(E1:E25, A1:E25, "time = 0")', /also among the predictors/],
  ['TABLE(y, x, "weights=Rnt")', /Did you mean "Rent"/],
])("%s keeps its own refusal", async (formula, refusal) => {
  expect(await messageOf(formula)).toMatch(refusal);
});

test("an error is known by its type, whatever Excel's language", async () => {
  const error = (errorType, basicValue) => ({ type: "Error", errorType, basicType: "Error", basicValue });
  const rows = ROWS.with(3, ROWS[3].with(0, error("NotAvailable", "#NV")));
  expect(await resultOf("STATS", "Yield ~ Rent", rows, "n")).toEqual([[23]]);
  expect(await refusalOf("COEF", "Yield ~ Rent", rows, error("Name", "#NOM?"))).toMatch(/double quotes/);
});

test("in a German Excel, #NV leaves its row out", async () => {
  const { host, range } = await startAddIn(
    { Data: ROWS.with(3, ROWS[3].with(0, { error: "#N/A" })) },
    { language: "de-DE" },
  );
  expect(await host.functions.call("STATS", [range("E1:E25"), range("A1:B25"), { values: [["n"]] }])).toEqual([[23]]);
});
