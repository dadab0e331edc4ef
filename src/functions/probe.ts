/** `number 0`, `null`, `Error NotAvailable`: what a cell became on its way to a function. */
function describe(cell: unknown): string {
  if (cell === null || cell === undefined) return String(cell);
  if (typeof cell !== "object") return `${typeof cell} ${JSON.stringify(cell)}`;
  const { type, text, errorType, basicValue } = cell as Record<string, unknown>;
  return `${type} ${text ?? errorType ?? basicValue}`;
}

/** The body of OLS.PROBE, through which the self-check sees what Excel hands to a function and makes of its result. */
export function answerProbe(cells: unknown[][], question: string, address: string | undefined): unknown[][] {
  switch (question) {
    case "size":
      return [[cells.length * cells[0].length]];
    case "address":
      return [[address || "none"]];
    case "spill":
      return [[1, new CustomFunctions.Error(CustomFunctions.ErrorCode.notAvailable), NaN, cells[0][0]]];
    default:
      return [[describe(cells[0][0])]];
  }
}
