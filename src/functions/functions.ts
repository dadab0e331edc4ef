// The worksheet functions, as Excel's metadata generator reads them. It sees syntax alone, so no type here can be an
// alias. Every argument is a range of any values: Excel then converts nothing, and a misplaced one can be explained.
// Saved workbooks depend on the names and the order of arguments, so only ever append optional ones.
/* eslint-disable @typescript-eslint/no-explicit-any -- the generator takes no other type for a mixed result. */
import { callFunction } from "./call";
import { answerProbe } from "./probe";

/**
 * The coefficients of a regression: the intercept first, then the predictors in the order given.
 * @customfunction COEF
 * @keywords linest, slope, intercept, beta, multiple linear regression, elasticity
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [term] The name of one term, as OLS.TERMS shows it. Leave it out for all of them.
 * @param [options] Text such as "intercept=no", or a range of names and values.
 * @example =OLS.COEF(C1:C49, D1:E49)
 */
export function coef(
  y: unknown[][],
  x: unknown[][],
  term: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("COEF", [y, x, term, options], invocation);
}

/**
 * The standard errors of the coefficients: how far each may be from the truth.
 * @customfunction STDERR
 * @keywords uncertainty, margin of error
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [term] The name of one term, as OLS.TERMS shows it. Leave it out for all of them.
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.STDERR(C1:C49, D1:E49)
 */
export function stderr(
  y: unknown[][],
  x: unknown[][],
  term: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("STDERR", [y, x, term, options], invocation);
}

/**
 * The p-values of the coefficients. Below 0.05 is the usual mark of clear evidence.
 * @customfunction PVALUE
 * @keywords significance, significant
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [term] The name of one term, as OLS.TERMS shows it. Leave it out for all of them.
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.PVALUE(C1:C49, D1:E49, "Price")
 */
export function pvalue(
  y: unknown[][],
  x: unknown[][],
  term: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("PVALUE", [y, x, term, options], invocation);
}

/**
 * Standard errors that hold when errors differ in spread, move together in groups, or carry over in time.
 * @customfunction ROBUSTSE
 * @keywords heteroskedasticity, White, Newey-West, cluster, sandwich
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [type] HC0, HC1, HC2 or HC3 (the default); CLUSTER for rows in groups; HAC for rows in time order.
 * @param [by] For CLUSTER, a range of group labels, row for row with y. For HAC, the number of lags.
 * @param [options] Text such as "intercept=no", or a range of names and values.
 * @example =OLS.ROBUSTSE(C1:C49, D1:E49, "HC1")
 */
export function robustse(
  y: unknown[][],
  x: unknown[][],
  type: unknown[][],
  by: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("ROBUSTSE", [y, x, type, by, options], invocation);
}

/**
 * The names of the terms, in the order in which OLS.COEF gives their coefficients.
 * @customfunction TERMS
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "base=Region: West", or a range of names and values.
 * @example =OLS.TERMS("Sales ~ Price + Region", A1:I49)
 */
export function terms(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("TERMS", [y, x, options], invocation);
}

/**
 * The coefficient table: each term with its coefficient, standard error, t, p-value and confidence interval.
 * @customfunction TABLE
 * @keywords linest, toolpak, nonlinear curve, instruments, fixed effects, quantile, ridge, ordered, Heckman
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "se=robust; level=0.9", or a range of names and values.
 * @example =OLS.TABLE("ln(Sales) ~ ln(Price) + Region", A1:I49, "se=robust")
 */
export function table(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("TABLE", [y, x, options], invocation);
}

/**
 * A whole regression to read: the coefficients, the fit, the base levels, the rows left out and any notes.
 * @customfunction SUMMARY
 * @keywords linest, toolpak, report, output
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.SUMMARY("Sales ~ Price + [Ad spend] + Region", A1:I49)
 */
export function summary(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("SUMMARY", [y, x, options], invocation);
}

/**
 * How well the model fits: rows used, R², the typical error, the overall F-test, AIC and BIC.
 * @customfunction STATS
 * @keywords rsq, r squared, r2, goodness of fit, steyx
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [name] One statistic: n, dropped, df, r2, adjr2, rmse, f, p, loglik, aic or bic. Leave it out for all of them.
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.STATS(C1:C49, D1:E49)
 */
export function stats(
  y: unknown[][],
  x: unknown[][],
  name: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("STATS", [y, x, name, options], invocation);
}

/**
 * The analysis of variance: how much of the variation the model explains, and how much is left.
 * @customfunction ANOVA
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "sequential=yes", or a range of names and values.
 * @example =OLS.ANOVA("Sales ~ Price + Region", A1:I49, "sequential=yes")
 */
export function anova(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("ANOVA", [y, x, options], invocation);
}

/**
 * Tests several terms at once, or an equation between coefficients.
 * @customfunction FTEST
 * @keywords hypothesis, Wald, significance
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param hypothesis Variables that may have no effect, or equations, with semicolons between: "Region; Price = -20".
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.FTEST("Sales ~ Price + Region", A1:I49, "Region")
 */
export function ftest(
  y: unknown[][],
  x: unknown[][],
  hypothesis: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("FTEST", [y, x, hypothesis, options], invocation);
}

/**
 * The value that the model expects for each row, lined up with the data.
 * @customfunction FITTED
 * @keywords trend, predicted
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "model=logit", or a range of names and values.
 * @example =OLS.FITTED(C1:C49, D1:E49)
 */
export function fitted(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("FITTED", [y, x, options], invocation);
}

/**
 * The actual value less the expected one for each row, lined up with the data.
 * @customfunction RESID
 * @keywords residuals, errors
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "weights=Size", or a range of names and values.
 * @example =OLS.RESID(C1:C49, D1:E49)
 */
export function resid(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("RESID", [y, x, options], invocation);
}

/**
 * Predicts the outcome for new rows, in the outcome's own units, with an interval if you ask for one.
 * @customfunction PREDICT
 * @keywords forecast, trend, growth, score, what if, estimate
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param new_x The rows to predict. Columns are matched by header or, with two ranges, by position.
 * @param [interval] "confidence" for the average outcome, or "prediction" for a single new one.
 * @param [options] Text such as "level=0.8", or a range of names and values.
 * @example =OLS.PREDICT("Sales ~ Price + Region", A1:I49, {"Price","Region";4.5,"North";6,"West"}, "prediction")
 */
export function predict(
  y: unknown[][],
  x: unknown[][],
  new_x: unknown[][],
  interval: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("PREDICT", [y, x, new_x, interval, options], invocation);
}

/**
 * Turns a column of categories into 0/1 columns, one for each level but the base.
 * @customfunction DUMMIES
 * @keywords dummy, indicator, one-hot, categorical
 * @cancelable
 * @requiresParameterAddresses
 * @param range One column of labels, with or without a header.
 * @param [base] The level to leave out. The default is the first in order.
 * @param [options] Text such as "headers=no", or a range of names and values.
 * @example =OLS.DUMMIES(B1:B49)
 */
export function dummies(
  range: unknown[][],
  base: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("DUMMIES", [range, base, options], invocation);
}

/**
 * The covariance matrix of the coefficients, in the order of OLS.TERMS.
 * @customfunction COVARIANCE
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "se=HC1", or a range of names and values.
 * @example =OLS.COVARIANCE(C1:C49, D1:E49)
 */
export function covariance(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("COVARIANCE", [y, x, options], invocation);
}

/**
 * The formula and options that the wizard would fit, for any other function, and the reason for each choice.
 * @customfunction ADVISE
 * @keywords automatic, recommend, which model
 * @cancelable
 * @requiresParameterAddresses
 * @param formula The outcome and its drivers, such as "Sales ~ Price + Region", or "Sales ~ ." for all that suit.
 * @param x The whole table with its headers.
 * @param [options] Text such as "goal=predict", or a range of names and values.
 * @example =OLS.ADVISE("Sales ~ Price + Region", A1:I49)
 */
export function advise(
  formula: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("ADVISE", [formula, x, options], invocation);
}

/**
 * Forecasts the coming periods and their total, with ranges. It chooses the trend, seasons and carry-over itself.
 * @customfunction FORECAST
 * @keywords ets, time series, seasonal, projection, next year
 * @cancelable
 * @requiresParameterAddresses
 * @param y The name of the column to forecast, or a formula with its drivers such as "Sales ~ Price".
 * @param x The whole table with its headers. Rows with a blank outcome give the drivers' coming values.
 * @param periods How many periods to forecast.
 * @param [options] Text such as "time=Month; panel=Store", or a range of names and values.
 * @example =OLS.FORECAST("Sales", A1:I49, 4)
 */
export function forecast(
  y: unknown[][],
  x: unknown[][],
  periods: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("FORECAST", [y, x, periods, options], invocation);
}

/**
 * Fits the same model to each group, with one row of coefficients and standard errors for each.
 * @customfunction BYGROUP
 * @keywords segment, subgroup
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param group The name of the column that holds the groups.
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.BYGROUP("Sales ~ Price", A1:I49, "Region")
 */
export function bygroup(
  y: unknown[][],
  x: unknown[][],
  group: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("BYGROUP", [y, x, group, options], invocation);
}

/**
 * Tests whether each variable matters, with all its levels, powers and interactions together.
 * @customfunction TERMTESTS
 * @keywords anova, significance
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.TERMTESTS("Sales ~ Price*Region + [Ad spend]", A1:I49)
 */
export function termtests(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("TERMTESTS", [y, x, options], invocation);
}

/**
 * A sum or difference of coefficients, with its standard error, p-value and interval.
 * @customfunction COMBINE
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param expression A sum of terms, such as "Price + [Price*Region: West]".
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.COMBINE("Sales ~ Price + Region", A1:I49, "[Region: West] - [Region: North]")
 */
export function combine(
  y: unknown[][],
  x: unknown[][],
  expression: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("COMBINE", [y, x, expression, options], invocation);
}

/**
 * Tests whether the groups in a column all share the same intercept and slopes.
 * @customfunction CHOW
 * @keywords structural break
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param group The name of the column that holds the groups.
 * @param [options] Text such as "slopes=yes", or a range of names and values.
 * @example =OLS.CHOW("Sales ~ Price", A1:I49, "Region")
 */
export function chow(
  y: unknown[][],
  x: unknown[][],
  group: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("CHOW", [y, x, group, options], invocation);
}

/**
 * The average effect of each variable through its squares, logs and interactions, with percentages for a logged outcome.
 * @customfunction EFFECTS
 * @keywords marginal, elasticity
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "model=logit", or a range of names and values.
 * @example =OLS.EFFECTS("ln(Sales) ~ Price + Price^2 + Region", A1:I49)
 */
export function effects(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("EFFECTS", [y, x, options], invocation);
}

/**
 * Checks the model for uneven spread, missed curves, odd errors and carry-over in time, each with a plain verdict.
 * @customfunction DIAGNOSE
 * @keywords assumptions, heteroskedasticity, autocorrelation, normality, Durbin-Watson
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "lags=4", or a range of names and values.
 * @example =OLS.DIAGNOSE("Sales ~ Price + Region", A1:I49)
 */
export function diagnose(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("DIAGNOSE", [y, x, options], invocation);
}

/**
 * How much each predictor overlaps with the others. Above 10, its effect is hard to tell apart.
 * @customfunction VIF
 * @keywords multicollinearity, variance inflation, correlation
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "weights=Size", or a range of names and values.
 * @example =OLS.VIF(C1:C49, D1:E49)
 */
export function vif(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("VIF", [y, x, options], invocation);
}

/**
 * How unusual each row is and how much it sways the model: leverage, studentized residual, Cook's D and DFFITS.
 * @customfunction INFLUENCE
 * @keywords outliers, anomaly
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "weights=Size", or a range of names and values.
 * @example =OLS.INFLUENCE(C1:C49, D1:E49)
 */
export function influence(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("INFLUENCE", [y, x, options], invocation);
}

/**
 * Shows how the other coefficients would shift if one term were left out.
 * @customfunction OMITTED
 * @keywords bias, confounding
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param term The name of the term to leave out.
 * @param [options] Text such as "weights=Size", or a range of names and values.
 * @example =OLS.OMITTED(C1:C49, D1:E49, "Ad spend")
 */
export function omitted(
  y: unknown[][],
  x: unknown[][],
  term: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("OMITTED", [y, x, term, options], invocation);
}

/**
 * Several models side by side, on the rows that all of them can use, with an F-test where one is nested in another.
 * @customfunction COMPARE
 * @cancelable
 * @requiresParameterAddresses
 * @param formulas A range of cells, each with a formula such as "Sales ~ Price".
 * @param x The table, with its headers.
 * @param [options] Text such as "se=robust", or a range of names and values.
 * @example =OLS.COMPARE({"Sales ~ Price";"Sales ~ Price + Region"}, A1:I49)
 */
export function compare(
  formulas: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("COMPARE", [formulas, x, options], invocation);
}

/**
 * The best model of each size from the terms given, with R², Cp, AIC and BIC.
 * @customfunction SELECT
 * @keywords stepwise, forward, backward, best subsets, variable selection
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "method=forward", or a range of names and values.
 * @example =OLS.SELECT("Sales ~ Price + [Ad spend] + Region + Week", A1:I49)
 */
export function select(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("SELECT", [y, x, options], invocation);
}

/**
 * Tests whether the past of one series helps to predict another, in both directions.
 * @customfunction GRANGER
 * @keywords leading indicator, causality
 * @cancelable
 * @requiresParameterAddresses
 * @param y One series, in time order, or a formula such as "Sales ~ Spend".
 * @param x The other series, or with a formula the whole table with its headers.
 * @param lags How many earlier periods to use.
 * @param [options] Text such as "time=Week", or a range of names and values.
 * @example =OLS.GRANGER(C1:C49, E1:E49, 2)
 */
export function granger(
  y: unknown[][],
  x: unknown[][],
  lags: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("GRANGER", [y, x, lags, options], invocation);
}

/**
 * The power of the outcome that suits the model best: near 1 leave it as it is, near 0 take its logarithm.
 * @customfunction BOXCOX
 * @keywords transformation
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "level=0.9", or a range of names and values.
 * @example =OLS.BOXCOX(C1:C49, D1:F49)
 */
export function boxcox(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("BOXCOX", [y, x, options], invocation);
}

/**
 * The coefficient table of a logit model, for a yes/no outcome.
 * @customfunction LOGIT
 * @keywords logistic, binary, odds, probability, churn, conversion, A/B test
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "event=Churned", or a range of names and values.
 * @example =OLS.LOGIT("[Sold out] ~ Price", A1:I49)
 */
export function logit(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("LOGIT", [y, x, options], invocation);
}

/**
 * The coefficient table of a probit model, for a yes/no outcome.
 * @customfunction PROBIT
 * @keywords binary, probability
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "event=Churned", or a range of names and values.
 * @example =OLS.PROBIT("[Sold out] ~ Price", A1:I49)
 */
export function probit(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("PROBIT", [y, x, options], invocation);
}

/**
 * The coefficient table of a Poisson model, for an outcome that is a count.
 * @customfunction POISSON
 * @keywords rate, frequency, claims
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "exposure=Months", or a range of names and values.
 * @example =OLS.POISSON("Complaints ~ Price + Promotion", A1:I49)
 */
export function poisson(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("POISSON", [y, x, options], invocation);
}

/**
 * The coefficient table of a Tobit model, for an outcome that piles up at a limit such as 0.
 * @customfunction TOBIT
 * @keywords censored
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "lower=0; upper=100", or a range of names and values.
 * @example =OLS.TOBIT("Waste ~ Price", A1:I49)
 */
export function tobit(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("TOBIT", [y, x, options], invocation);
}

/**
 * How well the model predicts rows that it was not fitted to (cross-validation), beside its fit to its own.
 * @customfunction VALIDATE
 * @keywords accuracy, holdout, overfitting, RMSE, AUC
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "folds=5", or a range of names and values.
 * @example =OLS.VALIDATE("ln(Sales) ~ ln(Price) + Region", A1:I49)
 */
export function validate(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("VALIDATE", [y, x, options], invocation);
}

/**
 * For a yes/no outcome: the share of events in each top tenth of the rows, ranked by unseen predictions.
 * @customfunction GAINS
 * @keywords lift, decile, targeting
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "model=logit", or a range of names and values.
 * @example =OLS.GAINS("[Sold out] ~ Price", A1:I49, "model=logit")
 */
export function gains(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("GAINS", [y, x, options], invocation);
}

/**
 * Each variable's share of what the model explains (Shapley values), fair to variables that overlap.
 * @customfunction IMPORTANCE
 * @keywords key drivers, relative weights
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "weights=Size", or a range of names and values.
 * @example =OLS.IMPORTANCE("Sales ~ Price + Region + [Ad spend]", A1:I49)
 */
export function importance(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("IMPORTANCE", [y, x, options], invocation);
}

/**
 * The gap between two groups, taken apart into what each variable explains and what is left (decomposition).
 * @customfunction GAP
 * @keywords pay equity, Oaxaca
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param group The name of a column with two values. The gap is the other value less the base.
 * @param [options] Text such as "base=Gender: Male", or a range of names and values.
 * @example =OLS.GAP("Sales ~ Price + Region", A1:I49, "Promotion")
 */
export function gap(
  y: unknown[][],
  x: unknown[][],
  group: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("GAP", [y, x, group, options], invocation);
}

/**
 * What each variable adds to the total outcome, with its return per unit and a range (marketing mix).
 * @customfunction CONTRIBUTIONS
 * @keywords ROI, attribution, advertising
 * @cancelable
 * @requiresParameterAddresses
 * @param y The outcome: a range, or a formula such as "Sales ~ Price + Region".
 * @param x The predictors: a range beside the outcome, or with a formula the whole table with its headers.
 * @param [options] Text such as "se=HAC; time=Week", or a range of names and values.
 * @example =OLS.CONTRIBUTIONS("Sales ~ Price + ln([Ad spend] + 1) + Promotion", A1:I49)
 */
export function contributions(
  y: unknown[][],
  x: unknown[][],
  options: unknown[][],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<any[][]> {
  return callFunction("CONTRIBUTIONS", [y, x, options], invocation);
}

/**
 * Used by "Check this Excel" in the pane: tells what Excel hands to a function.
 * @customfunction PROBE
 * @excludeFromAutoComplete
 * @requiresParameterAddresses
 * @param cells Any range.
 * @param question What to tell of it: cells, size, address or spill.
 */
export function probe(cells: unknown[][], question: string, invocation: CustomFunctions.Invocation): any[][] {
  return answerProbe(cells, question, invocation.parameterAddresses?.[0]);
}
