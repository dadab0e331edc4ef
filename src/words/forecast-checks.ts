import { listed } from "../core/text";
import { type ForecastFinding, forecastFindings } from "../findings/forecast-checks";
import type { TrustLine } from "./checks/trust-line";
import { levelText } from "./figures";
import type { OutlookWords } from "./outlook";
import { plainly } from "./plainly";
import { unitsOf } from "./units";

function say(finding: ForecastFinding, words: OutlookWords): Pick<TrustLine, "title" | "why" | "advice"> {
  const { outlook, periods, amount, perPeriod, units } = words;
  const { outcome, spacing, level, times } = outlook;
  const unlessFine = (advice: string) => (finding.verdict === "fine" ? undefined : advice);
  switch (finding.found) {
    case "zeros":
      return {
        title: "The latest figures",
        why: `${outcome} is 0 in the last ${periods(finding.count)}, and never was before. The forecast takes that as real.`,
        advice: "If those figures are not in yet, empty their cells and run the report again.",
      };
    case "ending":
      return {
        title: "The latest figures",
        why: `${outcome} for ${words.when(finding.last.time)}, ${amount(perPeriod * finding.last.actual)}, is ${finding.verdict === "fine" ? "in line with the past." : `far out of line with the past, and pulls on the forecast. Is that ${spacing} complete?`}`,
        advice: unlessFine("If it is incomplete or a one-off, empty its cell and run the report again."),
      };
    case "lacking":
      return {
        title: `Every ${words.panel}`,
        why: `The figures leave out ${listed(finding.names, "and", 5)}. ${finding.names.length > 1 ? `${finding.names[0]}: ` : ""}${plainly(finding.reason)}`,
      };
    case "unseen":
      return {
        title: "Seasons",
        why: `The past is too short to show a pattern over the ${finding.cycle.name}, so the forecast has none.`,
        advice: `If ${outcome} has one, add older rows: at least two ${finding.cycle.name}s in all.`,
      };
    case "outside": {
      const [value, min, max] = [finding.value, finding.min, finding.max].map(unitsOf(words.table, finding.name).value);
      return {
        title: "Drivers in range",
        why: `${finding.name} reaches ${value} in the coming periods, and the past only shows ${min} to ${max}.`,
        advice: "Check that value. Its effect may differ so far out.",
      };
    }
    case "reach":
      return {
        title: "Enough past",
        why: `It looks ${periods(times.length)} ahead from ${periods(finding.span)} of the past.`,
        advice: unlessFine("Rely on the nearer periods, or add older rows."),
      };
    case "untried":
      return { title: "Tried on the past", why: "The past is too short to try the forecast on." };
    case "miss": {
      const [own, rival] = [finding.backtest.miss.forecast, finding.backtest.miss.repeated].map((miss) =>
        units.difference(perPeriod * miss),
      );
      return {
        title: "Tried on the past",
        why: `From earlier dates, each ${spacing} was typically off by ${own}, against ${rival} for ${words.repeating}.`,
        advice: unlessFine("Look for a change in the past that a driver could explain, and lean on the range."),
      };
    }
    case "ranges":
      return {
        title: "Ranges that hold",
        why: `From earlier dates, the ${levelText(level)} ranges held ${finding.backtest.held} of ${periods(finding.backtest.tried)}.`,
        advice: unlessFine("Allow for more than the ranges show."),
      };
  }
}

export const forecastLines = (words: OutlookWords): TrustLine[] =>
  forecastFindings(words.outlook).map((finding) => ({
    id: finding.found,
    verdict: finding.verdict,
    ...say(finding, words),
    remedies: [],
  }));
