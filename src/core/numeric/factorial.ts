/** From here on, four terms of Stirling's series are exact to a double's digits. */
const STIRLING_FROM = 30;

/** ln x! − (x ln x − x) for any x from 0 up, without the cancellation among those terms. */
export function stirlingRest(x: number): number {
  if (!(x > 0)) return x === 0 ? 0 : NaN;
  if (x >= STIRLING_FROM) {
    const square = 1 / x ** 2;
    return Math.log(2 * Math.PI * x) / 2 + (1 / 12 - square * (1 / 360 - square * (1 / 1260 - square / 1680))) / x;
  }
  // x! = far!/((x + 1)(x + 2)…far)
  const steps = Math.ceil(STIRLING_FROM + 1 - x);
  const far = x + steps;
  let product = 1;
  for (let step = 1; step <= steps; step++) product *= (x + step) / far;
  return stirlingRest(far) + x * (Math.log(far) - Math.log(x)) - steps - Math.log(product);
}
