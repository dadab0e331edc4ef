import { columnsOf, isCall } from "../core/formula/expression";
import { exists } from "../core/value";
import type { Importance } from "../tables/importance";
import type { Driver } from "./drivers";
import type { Evidence } from "./evidence";
import { type JudgedMover, readsAny, SHARED_VIF, type Verdicts } from "./verdicts";

/** A column's part of what the model explains. */
export interface Share {
  name: string;
  share: number;
  /** Those of its forms that have an effect to tell, the strongest first. */
  drivers: Driver[];
  /** Absent for a column that is only held equal. */
  evidence?: Evidence;
}

const FIRMEST_FIRST: Evidence[] = ["clear", "untested", "together", "weak", "none"];

/** The largest first. They add up to 1. Empty where the model explains nothing. */
export function sharesOf({ movers }: Verdicts, drivers: Driver[], importance?: Importance): Share[] {
  const shares = (importance?.variables ?? []).flatMap(({ variable: name, share }) => {
    const isOwn = (mover: JudgedMover) =>
      !isCall(mover.expression, "blank") && columnsOf(mover.expression).includes(name);
    const own = movers.filter(isOwn);
    const evidence = FIRMEST_FIRST.find((verdict) => own.some((mover) => mover.evidence === verdict));
    return exists(share) ? { name, share, drivers: drivers.filter(isOwn), evidence } : [];
  });
  return shares.sort((a, b) => b.share - a.share);
}

/** The columns that can be a row's reason: those with some evidence, each with any that it heavily overlaps. */
export function reasonGroups(shares: Share[], { overlaps }: Verdicts): string[][] {
  let groups = shares.flatMap(({ name, evidence }) => (evidence ? [[name]] : []));
  for (const { mover, partners } of overlaps.filter(({ vif }) => vif >= SHARED_VIF.any)) {
    const linked = groups.filter((names) => [mover, ...partners()].some((one) => readsAny(one, names)));
    groups = [...groups.filter((names) => !linked.includes(names)), linked.flat()];
  }
  return groups.filter((names) => shares.some(({ name, evidence }) => names.includes(name) && evidence !== "none"));
}
