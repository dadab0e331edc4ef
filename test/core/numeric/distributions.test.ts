import { chiSquareTail, fTail, normalQuantile, tQuantile, twoSidedP } from "../../../src/core/numeric/distributions";
import { distributions } from "../../reference/linear.json";
import { near } from "../../support/functions";

test.each(distributions.t)("the two-sided p of t = $t with $df degrees of freedom is R's", ({ t, df, p }) => {
  expect(twoSidedP(t, df)).toEqual(near(p, 10));
});

test.each(distributions.f)("the tail of F = $f with $df1 and $df2 degrees of freedom is R's", ({ f, df1, df2, p }) => {
  expect(fTail(f, df1, df2)).toEqual(near(p, 10));
});

test.each(distributions.chiSquare)("the tail of chi-square = $x with $df degrees of freedom is R's", ({ x, df, p }) => {
  expect(chiSquareTail(x, df)).toEqual(near(p, 11));
});

test.each(distributions.tQuantile)("the $p point of t with $df degrees of freedom is R's", ({ p, df, t }) => {
  expect(tQuantile(p, df)).toEqual(near(t, 10));
});

test("the normal tail and quantile hold far out", () => {
  expect(twoSidedP(30, Infinity)).toEqual(near(9.813427854296374e-198, 11));
  expect(normalQuantile(0.975)).toEqual(near(1.959963984540054, 14));
});
