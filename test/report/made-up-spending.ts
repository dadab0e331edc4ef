// Made-up weeks of spending, whose true contributions are known.
import { madeUp } from "./support";

/** Each channel gets its own carry-over and half-way point, off any grid. The last does nothing. */
export function spendingWeeks(seed, { weeks = 130, together = 0, noise = 40 } = {}) {
  const truth = { TV: 0, Search: 0, Print: 0 };
  const names = Object.keys(truth);
  let [channels, luck] = [undefined, 0];
  const grid = madeUp(
    weeks,
    (random, week) => {
      channels ??= [400, 250, 0].map((top) => ({
        top,
        rate: 0.8 * random.uniform(),
        size: 0.4 + 3 * random.uniform(),
        carried: 0,
      }));
      const shared = random.normal();
      const spent = channels.map(() => {
        const push = together * shared + Math.sqrt(1 - together ** 2) * random.normal();
        return push < -0.4 ? 0 : Math.round(100 * Math.exp(0.5 * push));
      });
      const added = channels.map((own, at) => {
        own.carried = spent[at] + own.rate * own.carried;
        const part = (own.top * own.carried) / (own.carried + (90 * own.size) / (1 - own.rate));
        truth[names[at]] += part;
        return part;
      });
      luck = 0.5 * luck + random.normal(0, noise);
      return {
        Week: new Date(Date.UTC(2022, 0, 3 + 7 * week)).toISOString().slice(0, 10),
        ...Object.fromEntries(names.map((name, at) => [name, spent[at]])),
        Sales: 2000 + 2 * week + 120 * Math.cos((2 * Math.PI * week) / 52) + added[0] + added[1] + luck,
      };
    },
    seed,
  );
  return { grid, truth };
}
