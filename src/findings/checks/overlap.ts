import { leaveOut } from "../../advice/remedies";
import { type Expression, isCall, sourceOf } from "../../core/formula/expression";
import { sum } from "../../core/numeric/vectors";
import { REPEAT_VIF } from "../../tables/overlap";
import { isSame } from "../drivers";
import { type JudgedMover, SHARED_VIF } from "../verdicts";
import { type Check, possible } from "./check";

type Found =
  | { found: "modelAllows" }
  | { found: "distinct"; vif: number }
  | { found: "absorbed"; lost: Expression[]; by: string }
  | {
      found: "overlapping";
      isRepeat: boolean;
      driver: Expression;
      partners: Expression[];
      vif: number;
      affected: number;
    };

/** Drivers that explain less than this between them are no problem, however blurred. */
const MATERIAL_SHARE = 0.05;

const expressionsOf = (movers: JudgedMover[]): Expression[] => movers.map(({ expression }) => expression);

export const overlap: Check<Found> = {
  id: "overlap",
  run({ model, verdicts, drivers }) {
    if (model.estimator.allowsFor.includes("overlap")) return { found: "modelAllows", verdict: "fine" };
    const { movers } = verdicts();
    // Columns that are blank together are no choice of the analyst's.
    const overlaps = verdicts().overlaps.filter(({ mover }) => !isCall(mover.expression, "blank"));
    const without = (some: JudgedMover[]) =>
      possible(...some.slice(0, 2).map(({ expression }) => leaveOut(model, expression)));
    const heavy = overlaps.filter(({ mover, vif }) => vif >= SHARED_VIF.any || mover.evidence === "together");
    // Of exact repeats it is the later that the fit drops.
    const [worst] = heavy.toReversed().sort((a, b) => Math.min(b.vif, REPEAT_VIF) - Math.min(a.vif, REPEAT_VIF));
    if (worst) {
      const { mover, vif, partners } = worst;
      const share = sum(
        drivers().flatMap((one) => ([mover, ...partners()].some((own) => isSame(own, one)) ? one.share : [])),
      );
      const isBlurred = vif < REPEAT_VIF && [mover, ...partners()].every(({ evidence }) => evidence !== "clear");
      return {
        found: "overlapping",
        isRepeat: vif >= REPEAT_VIF,
        driver: mover.expression,
        partners: expressionsOf(partners()),
        about: sourceOf(mover.expression),
        vif,
        affected: heavy.length,
        verdict: isBlurred && vif >= SHARED_VIF.any && share >= MATERIAL_SHARE ? "problem" : "look",
        remedies: without([mover, ...partners()]),
      };
    }
    // What absorbed groups take up is lost by design, if an interaction still uses it.
    const lost = movers.filter((mover) => mover.terms.length === 1 && !drivers().some((one) => isSame(one, mover)));
    const by = model.equation.absorbed?.name;
    if (by !== undefined && lost.length > 0)
      return { found: "absorbed", lost: expressionsOf(lost), by, verdict: "look", remedies: without(lost) };
    if (overlaps.length === 0) return undefined;
    return { found: "distinct", vif: Math.max(...overlaps.map(({ vif }) => vif)), verdict: "fine" };
  },
};
