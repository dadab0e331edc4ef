// The page's side of a worksheet function: cells in, cells out.
import { packCells } from "../core/data/cells";
import { Refusal } from "../core/refusal";
import { restoreBlanks } from "../excel/blank-check";
import { dateSystem } from "../excel/date-system";
import { isDownloadFailure, NOT_DOWNLOADED } from "../threads/download";
import type { WorksheetFunction } from "./engine/answer";
import type { Answer, ArgumentCells, Arguments, GridCell, Grid } from "./protocol";
import { CallQueue } from "./queue";
import { startCalculator } from "./calculator";

type Result = (string | number | CustomFunctions.Error)[][];

const queue = new CallQueue(startCalculator);
let spare: Float64Array[] = [];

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

async function ask(
  name: WorksheetFunction,
  given: (unknown[][] | null | undefined)[],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<Answer> {
  const cancellation = new AbortController();
  invocation.onCanceled = () => cancellation.abort();
  const asker = { signal: cancellation.signal, isPreview: !!invocation.isInValuePreview };
  const calculate = async (args: Arguments, system: ArgumentCells["dateSystem"]): Promise<Answer> => {
    const dated = args.map((cells) => cells && { ...cells, dateSystem: system });
    const reply = await queue.calculate(name, dated, asker.signal);
    spare = reply.spare;
    return "undated" in reply.answer ? calculate(reply.answer.undated, await dateSystem(asker)) : reply.answer;
  };
  try {
    const args = await Promise.all(
      given.map((cells, at) =>
        cells ? restoreBlanks(packCells(cells, spare), invocation.parameterAddresses?.[at], asker) : undefined,
      ),
    );
    return await calculate(args, "unasked");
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
  given: (unknown[][] | null | undefined)[],
  invocation: CustomFunctions.CancelableInvocation,
): Promise<Result> {
  const answer = await ask(name, given, invocation);
  if ("refusal" in answer) throw new CustomFunctions.Error(CustomFunctions.ErrorCode.invalidValue, answer.refusal);
  return forExcel(answer.grid);
}
