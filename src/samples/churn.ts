import { Random } from "./random";
import { rounded, type SampleTable, type SampleCell } from "./sample";

const CUSTOMERS = 1200;

/** `pull` is how much each step of household size favours the plan, on the log-odds scale. */
const PLANS = [
  { name: "Basic", fee: 25, pull: -0.4 },
  { name: "Standard", fee: 45, pull: 0 },
  { name: "Premium", fee: 70, pull: 0.45 },
];
/** `risk` adds to the log-odds of leaving. */
const CONTRACTS = [
  { name: "Monthly", share: 0.5, risk: 0 },
  { name: "One year", share: 0.3, risk: -0.9 },
  { name: "Two years", share: 0.2, risk: -1.6 },
];

function customerRow(number: number, random: Random): SampleCell[] {
  const household = 1 + random.count(1.5);
  const plan = random.pick(PLANS, ({ pull }) => Math.exp(pull * (household - 3)));
  const contract = random.pick(CONTRACTS, ({ share }) => share);
  const tenure = Math.ceil(72 * random.uniform() ** 1.4);
  const fee = rounded(plan.fee * Math.exp(random.normal(0, 0.18)), 2);
  const hasAutopay = random.chance(0.55);
  const calls = random.count(Math.exp(0.5 - 0.012 * tenure + 0.1 * household - (hasAutopay ? 0.25 : 0)));
  const extras = Math.max(0, rounded(random.normal(-16 + 0.2 * fee + 3 * household + 0.1 * tenure, 12), 2));
  const risk = -0.9 + contract.risk - 0.03 * tenure + 0.018 * fee + 0.38 * calls - (hasAutopay ? 0.6 : 0);
  return [
    `Customer ${String(number).padStart(4, "0")}`,
    plan.name,
    contract.name,
    household,
    tenure,
    fee,
    hasAutopay ? "Yes" : "No",
    calls,
    extras,
    random.chance(1 / (1 + Math.exp(-risk))) ? "Yes" : "No",
  ];
}

export const churn: SampleTable = {
  name: "Churn",
  description: "Made-up records of 1,200 subscribers: plan, contract, support calls, extras bought, and who left.",
  numberFormats: ["General", "General", "General", "0", "0", "0.00", "General", "0", "0.00", "General"],
  rows() {
    const random = new Random(730_514_881);
    return [
      [
        "Customer",
        "Plan",
        "Contract",
        "Household",
        "Tenure",
        "Monthly fee",
        "Autopay",
        "Support calls",
        "Extras",
        "Churned",
      ],
      ...Array.from({ length: CUSTOMERS }, (_, at) => customerRow(at + 1, random)),
    ];
  },
};
