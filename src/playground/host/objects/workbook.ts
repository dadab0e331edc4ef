import { parseAddresses, qualified } from "../../../plan/address";
import { oneCell } from "../../../excel/areas";
import { type DefinedName, sameName } from "../book";
import { demand, fail, found, Remote } from "../remote";
import { hostSerial } from "../typed-input";
import { RemoteRange } from "./range";
import type { BatchScope } from "./scope";
import { tableCollection, worksheetCollection } from "./worksheets";

const LONGEST_ADDRESS = 8_192;
const MOST_SETTINGS = 1_000_000;
const DAYS_FROM_1900_TO_1904 = 1_462;

function namedItem(scope: BatchScope, item: DefinedName): Remote {
  const { book } = scope;
  const formula = () => item.areas.map((area) => qualified(book.sheet(item.sheetId).name, area, "$")).join(",");
  return new Remote("NamedItem", {
    get: { Formula: () => `=${formula() || "#REF!"}` },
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
    call: {
      GetItemOrNullObject: (name: string) => {
        const item = lookUp(name);
        return item ? namedItem(scope, item) : null;
      },
      Add: (name: string, formula: string) => {
        scope.edit();
        const addresses = parseAddresses(formula.replace(/^=/, ""));
        demand(/^[A-Z_][\w.]{0,254}$/i.test(name) && !/^[A-Z]{1,3}\d+$/i.test(name), `"${name}" cannot be a name.`);
        demand(addresses && formula.length <= LONGEST_ADDRESS, `${formula} is not a reference.`);
        if (lookUp(name)) fail("ItemAlreadyExists", `There is already a name "${name}".`);
        const sheetId = found(book.sheetNamed(addresses[0].sheetName ?? ""), formula).id;
        const item = { name, sheetId, areas: addresses.map(({ area }) => area), visible: true };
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
      Functions: () => new Remote("Functions", { call: { Date: date } }),
    },
    call: {
      GetActiveCell: () => {
        const [{ row, column }] = book.selection.areas;
        return new RemoteRange(scope, activeSheet(), oneCell(row, column));
      },
      GetSelectedRanges: () => {
        const addresses = book.selection.areas.map((area) => qualified(activeSheet().name, area));
        return new Remote("RangeAreas", {
          get: { Address: () => addresses.join(",").slice(0, LONGEST_ADDRESS), AreaCount: () => addresses.length },
        });
      },
    },
  });
}
