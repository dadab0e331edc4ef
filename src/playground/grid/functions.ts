// The add-in's worksheet functions in Univer's formula engine.
import { BooleanNumber } from "@univerjs/presets";
import {
  ArrayValueObject,
  AsyncObject,
  BaseFunction,
  BooleanValueObject,
  ErrorValueObject,
  FunctionType,
  NumberValueObject,
  StringValueObject,
  type BaseReferenceObject,
  type BaseValueObject,
  type ErrorType,
  type IFunctionInfo,
} from "@univerjs/preset-sheets-core";
import type { Argument, CellValue, Reference, ResultCell } from "../host/grid";
import type { Host } from "../host/host";
import { areaOf, forEachCell, fromUniver } from "./cells";

const NAMESPACE = "OLS";

interface Declaration {
  name: string;
  description?: string;
  parameters: { name: string; description?: string; optional?: boolean }[];
}

/** What AutoComplete shows. */
export const describe = ({ name, description = "", parameters }: Declaration): IFunctionInfo => ({
  functionName: `${NAMESPACE}.${name}`,
  functionType: FunctionType.User,
  description,
  abstract: description,
  functionParameter: parameters.map((parameter) => ({
    name: parameter.name,
    detail: parameter.description ?? "",
    example: parameter.name,
    require: parameter.optional ? BooleanNumber.FALSE : BooleanNumber.TRUE,
    repeat: BooleanNumber.FALSE,
  })),
});

function plain(value?: BaseValueObject | null | void): CellValue {
  if (!value || value.isNull()) return null;
  return value.isError() ? { error: String(value.getValue()) } : value.getValue();
}

function valueObject(cell: ResultCell): BaseValueObject {
  if (typeof cell === "object") return ErrorValueObject.create(cell.error as ErrorType);
  if (typeof cell === "string") return StringValueObject.create(cell);
  return typeof cell === "number" ? NumberValueObject.create(cell) : BooleanValueObject.create(cell);
}

function spill(cells: ResultCell[][]): BaseValueObject {
  const calculateValueList = cells.map((row) => row.map(valueObject));
  const size = { rowCount: cells.length, columnCount: cells[0].length };
  if (size.rowCount * size.columnCount === 1) return calculateValueList[0][0];
  return ArrayValueObject.create({ calculateValueList, ...size, unitId: "", sheetId: "", row: -1, column: -1 });
}

/** Univer's own way to register a function turns blanks into 0 and hides where an argument lies. */
export class CustomFunction extends BaseFunction {
  override needsReferenceObject = true;

  constructor(
    private readonly declared: string,
    private readonly host: Host,
    private readonly onResult: (caller: Reference, cells: ResultCell[][]) => void,
  ) {
    super(`${NAMESPACE}.${declared}`);
  }

  override isAsync(): boolean {
    return true;
  }

  override calculate(...values: BaseValueObject[]): AsyncObject {
    const caller = { sheetId: this.subUnitId ?? "", row: this.row, column: this.column, rows: 1, columns: 1 };
    const call = this.host.functions.call(
      this.declared,
      values.map((value) => this.argument(value)),
      { caller },
    );
    return new AsyncObject(call.then((cells) => (this.onResult(caller, cells), spill(cells))));
  }

  private argument(value: BaseValueObject | BaseReferenceObject): Argument {
    if (value.isReferenceObject()) return { reference: this.bringUpToDate(value as BaseReferenceObject) };
    const given = value as BaseValueObject;
    if (given.isArray())
      return { values: (given as ArrayValueObject).getArrayValue().map((row) => Array.from(row, plain)) };
    return given.isNull() ? undefined : { values: [[plain(given)]] };
  }

  /** In the middle of a calculation the engine has results that the book has not been told. */
  private bringUpToDate(cells: BaseReferenceObject): Reference {
    const reference = { sheetId: cells.getSheetId(), ...areaOf(cells.getRangePosition()) };
    const sheet = this.host.book.sheet(reference.sheetId);
    const fresh = [cells.getCurrentRuntimeActiveArrayFormulaCellData(), cells.getCurrentRuntimeSheetData()];
    forEachCell(reference, (row, column) => {
      const cell = fresh[1]?.getValue(row, column) ?? fresh[0]?.getValue(row, column);
      if (cell) sheet.setResults(row, column, [[fromUniver(cell)]]);
    });
    return reference;
  }
}
