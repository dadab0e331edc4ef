/** The models that the add-in and its peers all fit. `lead` is how many times as fast as the fastest peer is wanted. */
const CASES = [
  { name: "OLS", rows: 100_000, predictors: 20, kind: "classical", lead: 1.5 },
  { name: "OLS with HC3", rows: 100_000, predictors: 20, kind: "hc3", options: "se=HC3", lead: 3 },
  {
    name: "OLS with 1,000 clusters",
    rows: 100_000,
    predictors: 20,
    kind: "cluster",
    groups: 1000,
    options: "cluster=group",
    lead: 3,
  },
  { name: "Logit", rows: 100_000, predictors: 20, kind: "logit", binary: true, options: "model=logit", lead: 1.5 },
  { name: "OLS", rows: 100_000, predictors: 100, kind: "classical", lead: 1 },
];

module.exports = { CASES };
