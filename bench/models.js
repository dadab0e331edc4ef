// The other models, and a category of many levels, each beside a baseline.
const { timeCall, timeCalls, withAddin } = require("./addin");
const { against, ms, result } = require("./measure");
const { timePeers } = require("./peers");

const MANY_LEVELS = { rows: 5000, predictors: 3, levels: 900 };

const terms = (count) => Array.from({ length: count }, (_, at) => `x${at + 1}`).join(" + ");
const TWO_EQUATIONS = `y ~ ${terms(10).replace("x1 + ", "")}; second ~ ${terms(10)}`;

const LIKELIHOODS = {
  Probit: { outcome: "probit", options: "model=probit" },
  Poisson: { outcome: "count", options: "model=poisson" },
  "Poisson with 1,000 absorbed groups": { outcome: "count", groups: 1000, options: "model=poisson; absorb=group" },
  "Negative binomial": { outcome: "scatteredCount", options: "model=negbin" },
  Gamma: { outcome: "positive", options: "model=gamma" },
  "Logit for shares": { outcome: "share", options: "model=logit" },
  "Ordered logit": { outcome: "rating", options: "model=ordered" },
  Tobit: { outcome: "limited", options: "model=tobit; lower=0" },
  Heckman: { hasSecond: true, options: "model=heckman" },
  "Bivariate probit": { outcome: "probit", hasSecond: true, options: "model=biprobit" },
};

async function likelihoods(report) {
  const timeOf = ({ options, ...kind }) =>
    timeCall(
      { rows: 100_000, predictors: 10, ...kind },
      { name: "TABLE", options, ...(kind.hasSecond && { y: TWO_EQUATIONS }) },
    );
  const logit = { name: "logit", time: await timeOf({ outcome: "binary", options: "model=logit" }) };
  report(result("Logit, 100,000 × 10", ms(logit.time)));
  for (const [name, model] of Object.entries(LIKELIHOODS)) report(against(name, await timeOf(model), logit, 5));
}

/** OLS.EFFECTS of a model that is fitted already. */
const timeEffects = (size, options) =>
  withAddin(async ({ pane }) => {
    await timeCalls(pane, size, [{ name: "TABLE", options }]);
    return pane.evaluate(async (options) => {
      const started = performance.now();
      await window.callFunction("EFFECTS", { ...window.cells, options });
      return performance.now() - started;
    }, options);
  });

async function levels(report) {
  const [peer] = (await timePeers({ ...MANY_LEVELS, kind: "levels", groups: MANY_LEVELS.levels })).timed;
  const lm = { name: "lm", time: peer?.time };
  report(against("OLS with 900 levels, 5,000 rows", await timeCall(MANY_LEVELS, { name: "TABLE" }), lm, 1 / 3));
  report(
    against("↳ Median regression", await timeCall(MANY_LEVELS, { name: "TABLE", options: "model=quantile" }), lm, 10),
  );
  report(against("↳ Ridge", await timeCall(MANY_LEVELS, { name: "TABLE", options: "model=ridge" }), lm));
  for (const [work, size, options, most] of [
    ["↳ EFFECTS", MANY_LEVELS, undefined, 3],
    ["↳ EFFECTS of a Poisson model", { ...MANY_LEVELS, outcome: "count" }, "model=poisson", 3],
    ["EFFECTS of 50 classes, 5,000 × 10", { rows: 5000, predictors: 10, outcome: "class" }, "model=multinomial", 2],
  ]) {
    const fit = { name: "its fit", time: await timeCall(size, { name: "TABLE", options }) };
    report(against(work, await timeEffects(size, options), fit, most));
  }
}

module.exports = { MANY_LEVELS, likelihoods, levels };
