const TALL = { rows: 100_000, predictors: 20 };
const CLUSTERED = { ...TALL, kind: "cluster", groups: 1000 };

/** The models that the add-in and its peers all fit. `lead` is how many times as fast as the fastest peer is wanted. */
const CASES = [
  { name: "OLS", ...TALL, kind: "classical", lead: 2 },
  { name: "OLS with HC3", ...TALL, kind: "hc3", options: "se=HC3", lead: 5 },
  { name: "1,000 clusters with HC1", ...CLUSTERED, options: "cluster=group; se=HC1", lead: 2.5 },
  { name: "1,000 clusters with CR2, the default", ...CLUSTERED, options: "cluster=group", lead: 1 },
  { name: "Logit", ...TALL, kind: "logit", outcome: "binary", options: "model=logit", lead: 1.5 },
  { name: "OLS", rows: 100_000, predictors: 100, kind: "classical", lead: 1 },
];

module.exports = { CASES };
