// Unknowns with another sign, or in each other's place, can give the very same curve: a width that is only squared, or
// the rates of two exponentials.
import { sum } from "../../numeric/vectors";
import type { Sought } from "./anatomy";
import { type CurvePoint, isAsLow, type Profile } from "./profile";

function* lookalikes(inner: Float64Array): Generator<Float64Array> {
  yield inner.map(Math.abs);
  for (let j = 0; j < inner.length; j++) {
    yield inner.with(j, -inner[j]);
    for (let i = 0; i < j; i++)
      for (const sign of [1, -1]) yield inner.with(i, sign * inner[j]).with(j, sign * inner[i]);
  }
}

/** How far the values are from having the signs, and then the order, of the starts: without any, positive and rising. */
function oddness(unknowns: readonly Sought[], inner: Float64Array): number {
  const wanted = unknowns.map(({ start }, j) => start ?? j + 1);
  const faults = unknowns.map(({ limits: [lowest, highest] }, j) => {
    if (inner[j] < lowest || inner[j] > highest) return Infinity;
    const crossed = wanted.slice(0, j).filter((other, i) => (wanted[j] - other) * (inner[j] - inner[i]) < 0);
    return crossed.length + (wanted[j] * inner[j] < 0 ? inner.length ** 2 : 0);
  });
  return sum(faults);
}

/** The least odd of the points that give this one's curve. */
export function plainest(unknowns: readonly Sought[], profile: Profile, found: CurvePoint): CurvePoint {
  const own = oddness(unknowns, found.inner);
  for (const inner of lookalikes(found.inner)) {
    const other = oddness(unknowns, inner) < own && profile(inner);
    if (other && isAsLow(other, found) && isAsLow(found, other)) return plainest(unknowns, profile, other);
  }
  return found;
}
