// The best model of each size where each has to be fitted, by branch and bound: no model fits better than one that holds it.

/**
 * @param nested A good model of each size from 1 up, each within the next. They spare the search most of the others.
 * @param isAllowed A model that is not may still hold some that are.
 */
export function branchAndBound(
  nested: number[][],
  lossOf: (model: number[]) => number,
  isAllowed: (model: number[]) => boolean,
): number[][] {
  const best = nested.map((model) => ({ model, loss: lossOf(model) }));
  /** Tries the model, and then the model less any of its members from `kept` on. */
  const visit = (model: number[], kept: number): void => {
    const loss = lossOf(model);
    if (loss < best[model.length - 1].loss && isAllowed(model)) best[model.length - 1] = { model, loss };
    for (let gone = model.length - 1; gone >= kept; gone--) {
      const rivals = best.slice(Math.max(gone - 1, 0), model.length - 1);
      if (rivals.some((rival) => loss < rival.loss)) visit(model.toSpliced(gone, 1), gone);
    }
  };
  // The strongest come first, so that the largest branches lack them and are cut soonest.
  visit([...new Set(nested.flat())], 0);
  return best.map(({ model }) => model);
}
