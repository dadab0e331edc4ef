import { Random } from "./random";
import { rounded, type SampleTable, type SampleCell } from "./sample";

/** Monday 6 January 2025. */
const FIRST_WEEK = 45_663;
const WEEKS_WITH_SALES = 78;
const WEEKS_TO_FORECAST = 4;
const FIRST_PILOT_WEEK = 56;
const STORES = 32;

const REGIONS = [
  { name: "North", lift: 0 },
  { name: "South", lift: 0.1 },
  { name: "East", lift: -0.08 },
  { name: "West", lift: 0.18 },
];
const SEASONS = [
  { name: "Winter", lift: -0.1 },
  { name: "Spring", lift: 0 },
  { name: "Summer", lift: 0.16 },
  { name: "Autumn", lift: 0.03 },
];

/** Effects on ln(sales). */
const PRICE_ELASTICITY = -1.4;
const PROMOTION_LIFT = 0.2;
const ADVERTISING_ELASTICITY = 0.06;
const PILOT_LIFT = 0.08;

function storeRows(store: number, random: Random): SampleCell[][] {
  const region = REGIONS[store % REGIONS.length];
  const isPilot = Math.floor(store / REGIONS.length) % 2 === 1;
  const size = region.lift + random.normal(0, 0.12);
  const listPrice = random.normal(4.5, 0.15);
  let shock = 0;
  return Array.from({ length: WEEKS_WITH_SALES + WEEKS_TO_FORECAST }, (_, week) => {
    // Seasons last 13 weeks, and the first week is the sixth of winter.
    const season = SEASONS[Math.floor((week + 5) / 13) % SEASONS.length];
    const isPromoted = random.chance(0.22);
    const isAfter = week >= FIRST_PILOT_WEEK;
    const price = rounded(listPrice * Math.exp(random.normal(isPromoted ? -0.08 : 0, 0.07)), 2);
    const advertising = rounded(300 * Math.exp(random.normal(0, 0.45)), -1);
    shock = 0.35 * shock + random.normal(0, 0.085);
    const drivers =
      PRICE_ELASTICITY * Math.log(price / 4.5) +
      ADVERTISING_ELASTICITY * Math.log(advertising / 300) +
      (isPromoted ? PROMOTION_LIFT : 0) +
      (isPilot && isAfter ? PILOT_LIFT : 0);
    return [
      FIRST_WEEK + 7 * week,
      101 + store,
      region.name,
      season.name,
      price,
      isPromoted ? "Yes" : "No",
      Math.round(advertising),
      isPilot ? "Pilot" : "Control",
      isAfter ? "After" : "Before",
      week < WEEKS_WITH_SALES ? rounded(1200 * Math.exp(size + season.lift + drivers + shock)) : null,
    ];
  });
}

export const storeSales: SampleTable = {
  name: "Store sales",
  description: "Made-up weekly unit sales of 32 stores, with prices, promotions, a pilot, and four weeks to forecast.",
  numberFormats: ["yyyy-mm-dd", "0", "General", "General", "0.00", "General", "#,##0", "General", "General", "#,##0"],
  rows() {
    const random = new Random(20_250_106);
    return [
      ["Week", "Store", "Region", "Season", "Price", "Promotion", "Ad spend", "Group", "Period", "Sales"],
      ...Array.from({ length: STORES }, (_, store) => storeRows(store, random)).flat(),
    ];
  },
};
