// The page's side of a worksheet function: cells in, cells out.
import { Refusal } from "../core/refusal";
import { dateSystem } from "../excel/date-system";
import type { Asker } from "../excel/patient";
import { unlessAborted } from "../excel/waiting";
import { isDownloadFailure, NOT_DOWNLOADED } from "../threads/download";
import type { WorksheetFunction } from "./engine/answer";
import { cellsGiven, type ExcelArgument, Intake } from "./intake";
import type { Answer, ArgumentCells, GridCell, Grid } from "./protocol";
import { CallQueue } from "./queue";
import { startCalculator } from "./calculator";

type Result = (string | number | CustomFunctions.Error)[][];

/** So few cells are fitted again sooner than they would wait for a worker that has their fit. */
const SMALL_CALL = 50_000;

const intake = new Intake();
const queue = new CallQueue(startCalculator);

/** Excel shows `null`, NaN and the infinities as 0, so none may get through. */
function forExcel(grid: Grid): Result {
  const { Error: CellError, ErrorCode } = CustomFunctions;
  const errors = new Map<string, CustomFunctions.Error>();
  const convert = (cell: GridCell) => {
    if (typeof cell === "string" || (typeof cell === "number" && Number.isFinite(cell))) return cell;
    const reason = typeof cell === "number" ? "This number is too large to calculate." : cell.reason;
    if (!errors.has(reason)) errors.set(reason, new CellError(ErrorCode.notAvailable, reason));
    return errors.get(reason)!;
  };
  const width = grid.reduce((widest, row) => Math.max(widest, row.length), 1);
  return grid.map((row) => Array.from({ length: width }, (_, at) => convert(row[at] ?? "")));
}

async function calculate(
  name: WorksheetFunction,
  given: ExcelArgument[],
  addresses: string[],
  asker: Asker,
): Promise<Answer> {
  const { signal, isPreview } = asker;
  const isSmall = cellsGiven(given) <= SMALL_CALL;
  const shared = await intake.take(given, addresses, asker);
  const inSystem = async (system: ArgumentCells["dateSystem"]): Promise<Answer> => {
    const args = () => shared.map((one) => one && { ...one.handOver(intake.spare), dateSystem: system });
    const { answer, spare } = await queue.calculate({ name, args, isSmall, signal });
    intake.spare = spare;
    if (!("undated" in answer)) return answer;
    answer.undated.splice(0).forEach((cells, at) => cells && (shared[at]!.cells = cells));
    return inSystem(await dateSystem(asker));
  };
  try {
    await unlessAborted(signal, () => Promise.all(shared.map((one) => one?.checkBlanks(isPreview))));
    return await inSystem("unasked");
  } finally {
    for (const one of shared) one?.leave();
  }
}

async function ask(
  name: WorksheetFunction,
  given: ExcelArgument[],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<Answer> {
  const cancellation = new AbortController();
  invocation.onCanceled = () => cancellation.abort();
  const asker = { signal: cancellation.signal, isPreview: !!invocation.isInValuePreview };
  try {
    return await calculate(name, given, invocation.parameterAddresses ?? [], asker);
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message };
    if (isDownloadFailure(error)) return { refusal: new Refusal(NOT_DOWNLOADED).message };
    if (cancellation.signal.aborted) return { refusal: "The calculation was cancelled. Enter the formula again." };
    return {
      refusal: `The add-in failed (${(error as Error).message}). Enter the formula again, and report it if it recurs.`,
    };
  }
}

export async function callFunction(
  name: WorksheetFunction,
  given: ExcelArgument[],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<Result> {
  const answer = await ask(name, given, invocation);
  if ("refusal" in answer) throw new CustomFunctions.Error(CustomFunctions.ErrorCode.invalidValue, answer.refusal);
  return forExcel(answer.grid);
}
