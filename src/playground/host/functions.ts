import { qualified } from "../../plan/address";
import type { Book } from "./book";
import type { Argument, CellValue, FunctionsMetadata, Reference, ResultCell } from "./grid";
import { LANGUAGES, translated } from "./language";
import { mapCells } from "./sheet";
import { byteLength, type Switches } from "./switches";

type Declaration = FunctionsMetadata["functions"][number];
type Implementation = (...values: unknown[]) => unknown;

interface Caller {
  /** The cell that holds the formula. */
  caller?: Reference;
  signal?: AbortSignal;
  /** The formula is still being typed, and Excel wants a value for its tooltip. */
  isInValuePreview?: boolean;
}

const VALUE_ERROR = { error: "#VALUE!" };

const ERROR_TYPES: Record<string, string> = {
  "#DIV/0!": "Div0",
  "#N/A": "NotAvailable",
  "#NAME?": "Name",
  "#NUM!": "Num",
  "#REF!": "Ref",
  "#VALUE!": "Value",
};

/** Only `CustomFunctions.Error` keeps its code, and only two codes keep their message. */
function errorCell(error: unknown): ResultCell {
  const { type, code, message } = (error ?? {}) as Record<string, string>;
  if (type !== "Error") return VALUE_ERROR;
  return message && ["#VALUE!", "#N/A"].includes(code) ? { error: code, message } : { error: code };
}

/** What JSON cannot hold becomes null, which Excel shows as 0. */
function resultCell(value: unknown): ResultCell {
  if (typeof value === "string" || typeof value === "boolean") return value;
  if (typeof value === "number") return Number.isFinite(value) ? value : 0;
  return value === null || value === undefined ? 0 : errorCell(value);
}

function resultCells(result: unknown, { result: declared }: Declaration): ResultCell[][] {
  if (!Array.isArray(result)) {
    if (typeof result === "number" && !Number.isFinite(result)) {
      return [[Number.isNaN(result) ? VALUE_ERROR : { error: "#NUM!" }]];
    }
    const isAllowed = declared?.dimensionality !== "matrix" || typeof result === "object";
    return [[isAllowed ? resultCell(result) : VALUE_ERROR]];
  }
  const isRectangle =
    result[0]?.length > 0 && result.every((row) => Array.isArray(row) && row.length === result[0].length);
  if (!isRectangle || declared?.dimensionality !== "matrix") return [[VALUE_ERROR]];
  return result.map((row: unknown[]) => Array.from(row, resultCell));
}

/** Excel converts a value to a declared type, or does not call the function. */
function converted(value: unknown, type = "any"): unknown {
  if (type === "any") return value;
  if (typeof value === "object" && value !== null) throw new Error("An error or an entity has no such type.");
  if (type === "string") return typeof value === "boolean" ? String(value).toUpperCase() : String(value ?? "");
  const number = Number(value);
  if (Number.isNaN(number)) throw new Error("Text is not a number.");
  return type === "boolean" ? number !== 0 : number;
}

/** Calls the add-in's custom functions as Excel's calculation does. */
export class FunctionCaller {
  metadata: FunctionsMetadata = { functions: [] };
  private readonly implementations = new Map<string, Implementation>();

  constructor(private readonly host: { book: Book; switches: Switches }) {}

  /** `CustomFunctions.associate`. */
  associate(id: string | Record<string, Implementation>, implementation: Implementation): void {
    for (const [key, each] of Object.entries(typeof id === "string" ? { [id]: implementation } : id)) {
      this.implementations.set(key.toUpperCase(), each);
    }
  }

  /** `name` is without the namespace. A failure is an error in a cell, never a rejection. */
  async call(name: string, given: Argument[], context: Caller = {}): Promise<ResultCell[][]> {
    const declaration = this.metadata.functions.find((each) => each.name.toUpperCase() === name.toUpperCase());
    if (!declaration) return [[{ error: "#NAME?" }]];
    const implementation = this.implementations.get(declaration.id.toUpperCase());
    if (!implementation || given.length > declaration.parameters.length) return [[VALUE_ERROR]];
    try {
      const values = declaration.parameters.map((parameter, at) => this.valueOf(given[at], parameter));
      const { payloadLimit } = this.host.switches;
      if (payloadLimit < Infinity && byteLength(JSON.stringify(values)) > payloadLimit) return [[{ error: "#CALC!" }]];
      return resultCells(await implementation(...values, this.invocation(declaration, given, context)), declaration);
    } catch (error) {
      return [[errorCell(error)]];
    }
  }

  private valueOf(argument: Argument, { type, dimensionality, optional }: Declaration["parameters"][number]): unknown {
    if (!argument) {
      if (!optional) throw new Error("A required argument is missing.");
      return null;
    }
    const handOver = (cell: CellValue) => converted(this.handedOver(cell, type), type);
    const values =
      "reference" in argument && !argument.values
        ? this.read(argument.reference, handOver)
        : (argument.values ?? []).map((row) => row.map(handOver));
    return dimensionality === "matrix" ? values : values[0][0];
  }

  private read(reference: Reference, handOver: (cell: CellValue) => unknown): unknown[][] {
    const sheet = this.host.book.sheet(reference.sheetId);
    return mapCells(reference, (row, column) => handOver(sheet.value(row, column)));
  }

  private handedOver(cell: CellValue, type = "any"): unknown {
    if (cell === null) return type === "any" ? this.host.switches.blanks : null;
    if (typeof cell !== "object") return cell;
    return "linked" in cell
      ? { type: "Entity", text: cell.linked, basicType: "Error", basicValue: "#VALUE!" }
      : {
          type: "Error",
          errorType: ERROR_TYPES[cell.error],
          basicType: "Error",
          basicValue: translated(cell.error, LANGUAGES[this.host.switches.language]),
        };
  }

  private invocation({ options = {}, parameters }: Declaration, given: Argument[], context: Caller): object {
    const { caller, signal, isInValuePreview } = context;
    const addressOf = (reference: Reference) => qualified(this.host.book.sheet(reference.sheetId).name, reference);
    const invocation: { address?: string; parameterAddresses?: string[]; onCanceled?: () => void } = {};
    if (options.requiresAddress && caller) invocation.address = addressOf(caller);
    if (options.requiresParameterAddresses) {
      invocation.parameterAddresses = parameters.map((_, at) => {
        const argument = given[at];
        return argument && "reference" in argument ? addressOf(argument.reference) : "";
      });
    }
    if (options.cancelable) signal?.addEventListener("abort", () => invocation.onCanceled?.());
    return Object.assign(invocation, { isInValuePreview });
  }
}
