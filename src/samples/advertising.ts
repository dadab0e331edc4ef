import { Random } from "./random";
import { rounded, type SampleTable } from "./sample";

/** Monday 2 January 2023. */
const FIRST_WEEK = 44_928;
const WEEKS = 156;

/** Each adds top × saturate(carry(spending, rate), half) to a week's revenue, and is on in a share of the weeks. */
const CHANNELS = [
  { name: "TV", usual: 20_000, on: 0.4, rate: 0.6, half: 30_000, top: 90_000 },
  { name: "Search", usual: 6000, on: 0.9, rate: 0.1, half: 6000, top: 45_000 },
  { name: "Social", usual: 4000, on: 0.6, rate: 0.3, half: 9000, top: 25_000 },
  { name: "Print", usual: 3000, on: 0.3, rate: 0.3, half: 5000, top: 0 },
];

export const advertising: SampleTable = {
  name: "Advertising",
  description: "Made-up weekly revenue over three years, with spending on four channels. One of them does nothing.",
  numberFormats: ["yyyy-mm-dd", ...CHANNELS.map(() => "#,##0"), "General", "#,##0"],
  rows() {
    const random = new Random(20_230_102);
    const carried = CHANNELS.map(() => 0);
    let luck = 0;
    const weeks = Array.from({ length: WEEKS }, (_, week) => {
      const spent = CHANNELS.map(({ usual, on }) =>
        random.chance(on) ? rounded(usual * Math.exp(random.normal(0, 0.5)), -2) : 0,
      );
      const added = CHANNELS.map(
        ({ rate, half, top }, at) => (top * (carried[at] = spent[at] + rate * carried[at])) / (carried[at] + half),
      );
      const isSale = random.chance(0.1);
      luck = 0.4 * luck + random.normal(0, 6000);
      const base = 250_000 + 200 * week + 20_000 * Math.cos((2 * Math.PI * week) / 52) + (isSale ? 30_000 : 0);
      return [
        FIRST_WEEK + 7 * week,
        ...spent,
        isSale ? "Yes" : "No",
        rounded(added.reduce((a, b) => a + b, base + luck)),
      ];
    });
    return [["Week", ...CHANNELS.map(({ name }) => name), "Sale", "Revenue"], ...weeks];
  },
};
