/**
 * Made-up cells, different on every call: independent normal predictors, and an outcome that is their weighted sum plus
 * noise. It refers to nothing outside itself, since its text is sent to the browser.
 */
function freshCells({ rows, predictors, groups, binary }) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  const names = Array.from({ length: predictors }, (_, column) => `x${column + 1}`);
  const y = [["y"]];
  const x = [groups ? [...names, "group"] : names];
  for (let row = 0; row < rows; row++) {
    const cells = names.map(normal);
    const signal = cells.reduce((sum, value) => sum + value, 0) / Math.sqrt(predictors);
    y.push([binary ? Number(Math.random() < 1 / (1 + Math.exp(-signal))) : signal + normal()]);
    x.push(groups ? [...cells, 1 + (row % groups)] : cells);
  }
  return { y, x };
}

module.exports = { freshCells };
