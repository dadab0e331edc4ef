import type { Analysis } from "../analysis";
import type { Figure } from "../layout/page";
import { COLORS } from "../layout/theme";
import type { Workings } from "../layout/workings";
import { sidesOf } from "../words/driver";
import { shareText } from "../words/figures";
import { unitsOfExpression } from "../words/names";
import { roundStep, SHARE_UNITS } from "../words/units";
import type { Driver } from "../drivers";
import type { EffectRow } from "../../tables/effects";
import { isCall } from "../../core/formula/expression";
import { hasClasses } from "../models";
import { scaleOf, shortened } from "./scale";
import { LOOKS, parted, series } from "./series";

const MOST_EFFECTS = 10;
const MOST_LEVELS = 3;
const HEIGHT = { frame: 95, row: 29 };

/** A number moves by about one standard deviation, so that effects in different units can stand side by side. */
function typicalMove(analysis: Analysis, driver: Driver, effect: EffectRow): { step: number; label: string } {
  const { kind, spread } = effect;
  const name = shortened(driver.name, 28);
  if (kind === "level" || kind === "binary") {
    return {
      step: 1,
      label: `${name}: ${sidesOf(analysis, driver, effect)
        .map((side) => shortened(side, 18))
        .join(" vs ")}`,
    };
  }
  const rounded = (value: number): number => Number(value.toPrecision(value / roundStep(value) < 10 ? 1 : 2));
  if (kind === "log") {
    const share = Number(Math.expm1(spread).toPrecision(1));
    return { step: Math.log1p(share), label: `${name} up ${shareText(share)}` };
  }
  if (isCall(driver.expression, "trend")) return { step: 1, label: "A year later" };
  const step = rounded(spread);
  return { step, label: `${name} up ${unitsOfExpression(analysis.model, driver.expression).step(step)}` };
}

export function effectsChart(workings: Workings, analysis: Analysis): Figure[] {
  const { outcome, model } = analysis;
  const all = analysis.drivers().map((driver) =>
    driver.effects
      .flatMap((effect) => {
        const { step, label } = typicalMove(analysis, driver, effect);
        const change = outcome.change(effect, step);
        const of = hasClasses(model) ? `, chance of ${shortened(effect.equation!, 18)}` : "";
        return change
          ? [{ ...change, label: label + of, isClear: !change.interval || analysis.isClear(effect.p) }]
          : [];
      })
      .sort((a, b) => Math.abs(b.estimate) - Math.abs(a.estimate)),
  );
  const count = all.flat().length;
  const shown = all
    .flatMap((effects) => (count > MOST_EFFECTS ? effects.slice(0, MOST_LEVELS) : effects))
    .slice(0, MOST_EFFECTS);
  if (shown.length < 2) return [];

  const heightAt = (at: number): number => shown.length - at;
  const bars = shown.flatMap(({ interval }, at) =>
    interval ? [{ x: interval, y: [heightAt(at), heightAt(at)] }] : [],
  );
  const ends = [0, ...shown.flatMap(({ estimate, interval = [] }) => [estimate, ...interval])];
  // Names are centred on their points, and need room at the edges.
  const room = (Math.max(...ends) - Math.min(...ends)) / 6;
  const padded = shown.flatMap(({ estimate }) => [estimate - room, estimate + room]);
  const isShare = outcome.toLog !== undefined || outcome.units === SHARE_UNITS;
  const change = outcome.toLog ? "Change" : isShare ? "Change, in percentage points," : "Change";
  const top = shown.length + 0.9;
  return [
    {
      isWide: true,
      height: HEIGHT.frame + HEIGHT.row * shown.length,
      chart: {
        title: shortened(
          `What goes with higher or lower ${outcome.isChance ? `chances of ${outcome.name}` : outcome.name}`,
          80,
        ),
        xAxis: {
          ...scaleOf("", [ends, padded], isShare ? "share" : undefined),
          title: shortened(`${change} in ${hasClasses(model) ? "the chance" : outcome.subject()}`, 90),
        },
        yAxis: { hidden: true, min: 0.4, max: top },
        series: [
          series(workings, "No change", { x: [0, 0], y: [0.4, top] }, LOOKS.guide),
          ...(bars.length > 0
            ? [series(workings, "Interval", parted(bars), { color: COLORS.faint, line: { weight: 2.25 } })]
            : []),
          ...shown.map(({ label, estimate, isClear }, at) =>
            series(
              workings,
              label,
              { x: [estimate], y: [heightAt(at)] },
              { color: isClear ? COLORS.accent : COLORS.faint, marker: { size: 7 }, label: "top" },
            ),
          ),
        ],
      },
      caption:
        (bars.length > 0
          ? `Each bar is a ${analysis.level} interval, and a clear link has a bar that stays off the dashed line. `
          : "") +
        "Numbers are moved by a typical amount, about one standard deviation." +
        (count > shown.length ? ` Shows the strongest ${shown.length} of ${count}.` : ""),
    },
  ];
}
