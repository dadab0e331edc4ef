import { DAYS_FROM_1900_TO_1904 } from "../../../core/data/dates";
import { qualified } from "../../../plan/address";
import { oneCell } from "../../../excel/areas";
import { type DefinedName, sameName } from "../book";
import { demand, fail, Remote } from "../remote";
import { translated } from "../language";
import { hostSerial } from "../typed-input";
import { RemoteRange } from "./range";
import type { BatchScope } from "./scope";
import { tableCollection, worksheetCollection } from "./worksheets";

const LONGEST_ADDRESS = 8_192;
const MOST_SETTINGS = 1_000_000;

function namedItem(scope: BatchScope, item: DefinedName): Remote {
  const { book } = scope;
  const formula = () => item.areas.map((area) => qualified(book.sheet(item.sheetId).name, area, "$")).join(",");
  return new Remote("NamedItem", {
    get: { Name: () => item.name, Formula: () => `=${formula() || translated("#REF!", scope.language)}` },
    set: { Visible: (isVisible: boolean) => (item.visible = isVisible) },
    call: {
      Delete: () => {
        scope.edit();
        book.names = book.names.filter((other) => other !== item);
      },
    },
  });
}

function nameCollection(scope: BatchScope): Remote {
  const { book } = scope;
  const lookUp = (name: string) => book.names.find((item) => sameName(item.name, name));
  return new Remote("NamedItemCollection", {
    items: () => book.names.map((item) => namedItem(scope, item)),
    call: {
      GetItemOrNullObject: (name: string) => {
        const item = lookUp(name);
        return item ? namedItem(scope, item) : null;
      },
      Add: (name: string, range: RemoteRange) => {
        scope.edit();
        demand(/^[A-Z_][\w.]{0,254}$/i.test(name) && !/^[A-Z]{1,3}\d+$/i.test(name), `"${name}" cannot be a name.`);
        demand(
          range instanceof RemoteRange,
          "Excel reads a formula here with the user's list separator. Give a range.",
        );
        if (lookUp(name)) fail("ItemAlreadyExists", `There is already a name "${name}".`);
        const item = { name, sheetId: range.sheet.id, areas: [range.area], visible: true };
        book.names.push(item);
        return namedItem(scope, item);
      },
    },
  });
}

function settingCollection(scope: BatchScope): Remote {
  const { settings } = scope.book;
  const setting = (key: string) =>
    new Remote("Setting", {
      get: { Key: () => key, Value: () => settings.get(key) },
      call: {
        Delete: () => {
          scope.edit();
          settings.delete(key);
        },
      },
    });
  return new Remote("SettingCollection", {
    items: () => [...settings.keys()].map(setting),
    call: {
      GetItemOrNullObject: (key: string) => (settings.has(key) ? setting(key) : null),
      Add: (key: string, value: unknown) => {
        scope.edit();
        const size = JSON.stringify([...new Map(settings).set(key, value)]).length;
        if (size > MOST_SETTINGS) fail("GeneralException", "An internal error has occurred.");
        settings.set(key, value);
        return setting(key);
      },
    },
  });
}

/** What `ERROR.TYPE` gives, from 1. */
const ERROR_TYPES = [
  "#NULL!",
  "#DIV/0!",
  "#VALUE!",
  "#REF!",
  "#NAME?",
  "#NUM!",
  "#N/A",
  "#BUSY!",
  "#SPILL!",
  "#CONNECT!",
  "#BLOCKED!",
  "#UNKNOWN!",
  "#FIELD!",
  "#CALC!",
];

function errorType({ sheet, area }: RemoteRange): Remote {
  const cell = sheet.value(area.row, area.column);
  const type = typeof cell === "object" && cell && "error" in cell ? ERROR_TYPES.indexOf(cell.error) + 1 : null;
  return new Remote("FunctionResult", { get: { Value: () => type } });
}

/** The root of every path in a batch. */
export function workbookObject(scope: BatchScope): Remote {
  const { book, switches } = scope;
  const activeSheet = () => book.sheet(book.selection.sheetId);
  const date = (year: number, month: number, day: number) => {
    const serial = hostSerial(year, month, day) - (switches.uses1904Dates ? DAYS_FROM_1900_TO_1904 : 0);
    return new Remote("FunctionResult", { get: { Value: () => serial } });
  };
  return new Remote("Workbook", {
    get: {
      ReadOnly: () => switches.readOnly,
      Protection: () => new Remote("WorkbookProtection", { get: { Protected: () => switches.protectedStructure } }),
      Worksheets: () => worksheetCollection(scope),
      Tables: () => tableCollection(scope),
      Names: () => nameCollection(scope),
      Settings: () => settingCollection(scope),
      Functions: () => new Remote("Functions", { call: { Date: date, Error_Type: errorType } }),
    },
    call: {
      GetActiveCell: () => {
        const [{ row, column }] = book.selection.areas;
        return new RemoteRange(scope, activeSheet(), oneCell(row, column));
      },
      GetSelectedRanges: () => {
        const addresses = book.selection.areas.map((area) => qualified(activeSheet().name, area));
        return new Remote("RangeAreas", {
          get: {
            Address: () => addresses.join(scope.language.listSeparator).slice(0, LONGEST_ADDRESS),
            AreaCount: () => addresses.length,
          },
        });
      },
    },
  });
}
