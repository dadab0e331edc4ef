// A yes/no equation within a system.
import type { Equation } from "../../design/equation";
import { normalCdf } from "../../numeric/distributions";
import { binaryFamily, chanceResponse } from "../likelihood/binary";
import type { LikelihoodFit } from "../likelihood/family";
import { fitLikelihood } from "../likelihood/fit-likelihood";
import { NORMAL_LINK } from "../probit";
import { shareCorrectAtHalf } from "../share-correct";
import type { OutcomeFit } from "./system-fit";

export const probitAlone = (equation: Equation): LikelihoodFit =>
  fitLikelihood(equation, binaryFamily(equation, NORMAL_LINK));

export const probitOutcome = ({ y, weights }: Equation, index: Float64Array): OutcomeFit => ({
  responses: [chanceResponse(NORMAL_LINK)],
  statistics: () => [shareCorrectAtHalf(y, index.map(normalCdf), weights)],
});
