import type { Coding, Factor } from "../formula/coding";
import { isCall } from "../formula/expression";
import { evaluateLabels } from "../formula/labels";
import type { Frame } from "../formula/source";
import { range } from "../numeric/vectors";

/**
 * Where all the rows with a blank number have the outcome's lowest value, or all its highest, a likelihood gives their
 * indicator no finite effect. One blank would be enough to stop a model of yes or no, so they keep just the median.
 */
export function withoutOneSidedBlanks(coding: Coding, y: Float64Array, frame: Frame): Coding {
  if (!frame.source.recoded) return coding;
  const ends = Object.values(range(y));
  const isOneSided = ({ expression }: Factor) => {
    if (!isCall(expression, "blank")) return false;
    const { codes } = evaluateLabels(expression, frame);
    return ends.some((end) => y.every((value, row) => codes[row] === 0 || value === end));
  };
  const gone = coding.factors.filter(isOneSided);
  const stays = (factor: Factor) => !gone.includes(factor);
  return {
    factors: coding.factors.filter(stays),
    terms: coding.terms.filter(({ factors }) => factors.every(stays)),
    columns: coding.columns.filter(({ parts }) => parts.every(({ factor }) => stays(factor))),
  };
}
