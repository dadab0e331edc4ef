// The one place where a p-value becomes evidence.
import type { Model } from "../core/model/model";
import { exists, type Value } from "../core/value";

/**
 * `weak` passes the usual bar alone, but not once the number of drivers is allowed for. `together` is clear only with
 * the other terms of its driver, or with the drivers that it overlaps.
 */
export type Evidence = "clear" | "together" | "weak" | "none" | "untested";

export const isFinding = ({ evidence }: { evidence: Evidence }): boolean =>
  evidence === "clear" || evidence === "together";

export type Judged<Tested> = Tested & { evidence: Evidence };

/** The chance of a false alarm that goes with a model's intervals: 0.05 for 95%. */
export const alphaOf = ({ settings }: Model): number => 1 - settings.level;

export const evidenceOf = (model: Model, p: Value | undefined): Significance["evidence"] =>
  !exists(p) ? "untested" : p < alphaOf(model) ? "clear" : "none";

export const judged = <Tested extends { p?: Value }>(model: Model, tested: Tested): Judged<Tested> => ({
  ...tested,
  evidence: evidenceOf(model, tested.p),
});

/** A test of which only the p-value is told. */
export type Significance = { evidence: "clear" | "none"; p: number } | { evidence: "untested"; p?: undefined };

export const significanceOf = (model: Model, p: Value | undefined): Significance =>
  exists(p) ? { p, evidence: evidenceOf(model, p) === "clear" ? "clear" : "none" } : { evidence: "untested" };
