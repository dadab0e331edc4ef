// P(X < h, Y < k) for standard normals with the correlation ρ. Its derivative by ρ is their density, so it is an integral
// along ρ = sin θ (Drezner and Wesolowsky, 1990), here by Gauss-Legendre rules on panels.
import { Matrix } from "ml-matrix";
import { normalCdf } from "./distributions";
import { eigenOf } from "./matrix-power";

/** Below this share of the chance under independence, a difference has lost too many digits. */
const CANCELLED = 1e-4;
/** From ρ = −1 up the integrand rises steeply, so the panels halve this many times towards its end. */
const HALVINGS = 12;

/** Points and weights on [0, 1], from the recurrence of Legendre's polynomials (Golub and Welsch, 1969). */
function gaussLegendre(count: number) {
  const recurrence = new Matrix(count, count);
  for (let j = 1; j < count; j++) {
    const link = j / Math.sqrt(4 * j * j - 1);
    recurrence.set(j - 1, j, link).set(j, j - 1, link);
  }
  const { realEigenvalues, eigenvectorMatrix } = eigenOf(recurrence);
  return realEigenvalues.map((point, j) => ({ point: (point + 1) / 2, weight: eigenvectorMatrix.get(0, j) ** 2 }));
}

const RULE = gaussLegendre(10);

/** The integral of the density over the panels between these angles, which all rows share. */
function integralOver(edges: number[]): (h: number, k: number) => number {
  const nodes = Float64Array.from(
    edges.slice(1).flatMap((to, at) =>
      RULE.flatMap(({ point, weight }) => {
        const width = to - edges[at];
        const angle = edges[at] + point * width;
        return [Math.sin(angle), 0.5 / Math.cos(angle) ** 2, (weight * width) / (2 * Math.PI)];
      }),
    ),
  );
  return (h, k) => {
    let total = 0;
    for (let at = 0; at < nodes.length; at += 3)
      total += nodes[at + 2] * Math.exp((2 * h * k * nodes[at] - h * h - k * k) * nodes[at + 1]);
    return total;
  };
}

/** The distribution function at one correlation, which must lie strictly between −1 and 1. */
export function bivariateNormal(rho: number): (h: number, k: number) => number {
  const end = Math.asin(rho);
  // Each panel goes half of the way that is left to ±π/2, where the integrand is not smooth.
  const edges = [0];
  for (let left = Math.PI / 4; Math.PI / 2 - left < Math.abs(end); left /= 2)
    edges.push(Math.sign(rho) * (Math.PI / 2 - left));
  const fromZero = integralOver([...edges, end]);
  const closing = Array.from({ length: HALVINGS }, (_, at) => end - (end + Math.PI / 2) / 2 ** at);
  const fromOpposite = integralOver([...closing, end]);
  return (h, k) => {
    const apart = normalCdf(h) * normalCdf(k);
    const chance = apart + fromZero(h, k);
    return chance > CANCELLED * apart
      ? chance
      : Math.max(0, normalCdf(Math.min(h, k)) - normalCdf(-Math.max(h, k))) + fromOpposite(h, k);
  };
}
