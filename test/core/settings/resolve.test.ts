import { MODEL_NAMES, SE_NAMES } from "../../../src/core/options/names";
import { parseOptions } from "../../../src/core/settings/parse";
import { resolve } from "../../../src/core/settings/resolve";

const resolved = (text) => resolve(parseOptions(text));

test.each(MODEL_NAMES)("what %s takes of any options has no conflict left", (model) => {
  const all = { weights: "w", absorb: ["a"], lower: 0, exposure: "e", lambda: 1, quantile: 0.5, event: "Yes", lags: 2 };
  for (const se of [undefined, "robust", ...SE_NAMES]) {
    for (const cluster of [undefined, ["g"], ["g", "h", "i"]]) {
      const { taken, errors } = resolve({ ...all, model, se, cluster });
      expect(resolve(taken)).toMatchObject({ name: model, taken, errors, conflicts: [] });
    }
  }
});

test.each([
  ["model=tobit", { effect: "censored", lower: 0, level: 0.95 }],
  ["model=truncated; upper=5", { effect: "latent", upper: 5 }],
  ["model=quantile; level=0.9", { quantile: 0.5, level: 0.9 }],
  ["instruments=z; endogenous=x", { model: "iv" }],
])("%s has the settings %j", (text, settings) => expect(resolved(text).settings).toMatchObject(settings));

test.each([
  ["", { kind: "classical" }],
  ["se=robust", { kind: "HC3" }],
  ["model=poisson", { kind: "HC0" }],
  ["model=tobit; se=HC3", { kind: "HC1" }],
  ["se=HAC; lags=3", { kind: "HAC", lags: 3, isTextbook: true }],
  ["se=HC1; lags=3", { kind: "HC1", isTextbook: true }],
  ["model=logit; se=HC0; cluster=g", { kind: "cluster", isTextbook: true }],
  ["model=logit; cluster=g", { kind: "CR2" }],
  ["model=tobit; cluster=g", { kind: "cluster" }],
  ["cluster=g, h", { kind: "cluster" }],
])("%s has the standard errors %j", (text, errors) => expect(resolved(text).errors).toEqual(errors));
