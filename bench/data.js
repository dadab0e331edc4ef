/**
 * Made-up cells, different on every call: independent normal predictors, and an `outcome` of some kind that follows
 * their sum. `groups` adds a column of numbers, and `levels` one of text. It refers to nothing outside itself, since its
 * text is sent to the browser.
 */
function freshCells({ rows, predictors, groups, levels, outcome = "amount", hasSecond }) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - Math.random())) * Math.cos(2 * Math.PI * Math.random());
  const wait = () => -Math.log(1 - Math.random());
  const chanceOf = (signal) => 1 / (1 + Math.exp(-signal));
  const countOf = (mean) => {
    let count = 0;
    for (let time = wait(); time < mean; time += wait()) count++;
    return count;
  };
  const outcomeAt = {
    amount: (signal, luck) => signal + luck,
    binary: (signal) => Number(Math.random() < chanceOf(signal)),
    probit: (signal, luck) => Number(signal + luck > 0),
    count: (signal) => countOf(Math.exp(2.5 + signal / 3)),
    scatteredCount: (signal, luck) => countOf(Math.exp(signal / 2 + luck / 2)),
    positive: (signal) => Math.exp(signal / 2) * (wait() + wait()),
    share: (signal, luck) => chanceOf(signal + luck),
    rating: (signal, luck) => Math.min(5, Math.max(1, Math.round(3 + signal + luck))),
    limited: (signal, luck) => Math.max(0, signal + luck),
    class: (signal) => `Class ${Math.floor(50 * ((Math.random() + signal / 10 + 5) % 1))}`,
  }[outcome];
  const names = Array.from({ length: predictors }, (_, column) => `x${column + 1}`);
  const y = [["y"]];
  const x = [[...names, ...(groups || levels ? ["group"] : []), ...(hasSecond ? ["y", "second"] : [])]];
  for (let row = 0; row < rows; row++) {
    const cells = names.map(normal);
    const [signal, luck] = [cells.reduce((sum, value) => sum + value, 0) / Math.sqrt(predictors), normal()];
    y.push([outcomeAt(signal, luck)]);
    if (groups) cells.push(1 + (row % groups));
    if (levels) cells.push(`Level ${row < 2 * levels ? row % levels : Math.floor(levels * Math.random())}`);
    if (hasSecond) cells.push(y.at(-1)[0], Number(cells[0] + luck / 2 + normal() > 0));
    x.push(cells);
  }
  return { y, x };
}

module.exports = { freshCells };
