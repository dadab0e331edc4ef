import type { Book } from "../book";
import type { GridChange } from "../grid";
import { type Language, LANGUAGES } from "../language";
import { fail } from "../remote";
import type { Sheet } from "../sheet";
import type { Switches } from "../switches";

/** What the objects of one batch work on, and what they have changed so far. */
export class BatchScope {
  private readonly cellChanges: GridChange[] = [];
  private readonly laidOut = new Set<Sheet>();
  private hasSelected = false;

  constructor(
    readonly book: Book,
    readonly switches: Switches,
  ) {}

  get language(): Language {
    return LANGUAGES[this.switches.language];
  }

  /** To be called before anything that would be saved with the file is changed. */
  edit(change?: GridChange): void {
    if (this.switches.readOnly) fail("AccessDenied", "The workbook is read-only.");
    if (change) this.cellChanges.push(change);
  }

  /** The sheet's layout, in order to change it. */
  layoutOf(sheet: Sheet): Sheet["layout"] {
    this.edit();
    this.laidOut.add(sheet);
    return sheet.layout;
  }

  select(selection: Book["selection"]): void {
    this.book.selection = selection;
    this.hasSelected = true;
  }

  changes(): GridChange[] {
    const laidOut = this.book.sheets.filter((sheet) => this.laidOut.has(sheet));
    return [
      ...this.cellChanges,
      ...laidOut.map(({ id }): GridChange => ({ kind: "layout", sheetId: id })),
      ...(this.hasSelected ? [{ kind: "selection" } as const] : []),
    ];
  }
}
