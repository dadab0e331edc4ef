import { breuschGodfrey } from "./breusch-godfrey";
import { breuschPagan } from "./breusch-pagan";
import { durbinWatson } from "./durbin-watson";
import { jarqueBera } from "./jarque-bera";
import { reset } from "./reset";
import type { ResidualTest } from "./subject";
import { white } from "./white";

export const RESIDUAL_TESTS: readonly ResidualTest[] = [
  breuschPagan,
  white,
  reset,
  jarqueBera,
  durbinWatson,
  breuschGodfrey,
];
