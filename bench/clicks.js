// Works the wizard on a made-up sheet.
const TEN_MINUTES = 600_000;
const TICK_ALL = "Tick all that suit";

/** In the page: fills the sheet, a few rows at a time so that little garbage is left to count as the add-in's room. */
function fillSheet({ rows, ...size }) {
  const [sheet] = window.playground.host.book.sheets;
  const step = size.levels ? rows : Math.min(rows, 1000);
  for (let row = 0; row < rows; row += step) {
    const { y, x } = window.freshCells({ rows: step, ...size });
    const cells = y.map((outcome, at) => [...outcome, ...x[at]]);
    if (row === 0) sheet.write(0, 0, cells.slice(0, 1));
    sheet.write(row + 1, 0, cells.slice(1));
  }
}

const press = (pane, text) => pane.locator(`button:text-is("${text}")`).click();

async function createReport(pane) {
  await press(pane, "Create report");
  await pane.locator(".notice.success").waitFor();
}

module.exports = { TEN_MINUTES, TICK_ALL, fillSheet, press, createReport };
