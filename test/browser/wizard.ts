// Works the wizard as an analyst does: by what the controls say.
import { cellAddress } from "../../src/plan/address";
import reference from "../reference/wizard.json";
import type { Playground } from "./harness";

export { reference };

/** One of the reference's made-up tables, as a sheet. */
export function sheetOf(table: keyof typeof reference.tables, name: string) {
  const columns: [string, any[]][] = Object.entries(reference.tables[table]);
  const isDate = (values) => values[0] > 45_000 && values[0] < 46_000 && Number.isInteger(values[0]);
  return {
    name,
    rows: [
      columns.map(([header]) => header),
      ...columns[0][1].map((_, row) => columns.map(([, values]) => values[row])),
    ],
    numberFormats: columns.map(([header, values]) =>
      /Week|Month/.test(header) && isDate(values) ? "yyyy-mm-dd" : "General",
    ),
  };
}

export class Wizard {
  constructor(private readonly playground: () => Playground) {}

  get pane() {
    return this.playground().pane;
  }

  control = (role, name: string | RegExp) => this.pane.getByRole(role, { name, exact: true });

  /** Opens a workbook, and waits until the pane has read the table around A1. */
  async open(...sheets) {
    await this.playground().openSheets(...sheets);
    await this.sees(/^Your data$/);
  }

  sees = (text: string | RegExp) => this.pane.getByText(text).filter({ visible: true }).first().waitFor();
  text = () => this.pane.locator("main").innerText();
  press = (name: string | RegExp) => this.control("button", name).click();
  page = (name: string) => this.control("navigation", "Pages").getByRole("button", { name }).click();
  choose = (name: string, label: string) => this.control("combobox", name).selectOption({ label });
  chosen = (name: string) => this.control("combobox", name).locator("option:checked").innerText();

  /** Takes back something that the wizard decided by itself. */
  undo = (says: string) => this.press(new RegExp(`^Undo: .*${says}`));

  /** The last sheet with such a name. */
  async sheetLike(name: RegExp) {
    const names = await this.playground().sheetNames();
    return new Sheet(await this.playground().readSheet(names.findLast((other) => name.test(other))));
  }

  /** Types into the cell of the active sheet that follows a label. */
  async enter(label: string, value: number) {
    const { rows } = await this.answer();
    const row = rows.findIndex((cells) => cells.includes(label));
    const column = rows[row].findIndex((cell, at) => at > rows[row].indexOf(label) && cell !== null);
    await this.playground().write(cellAddress(row, column), [[value]]);
  }

  async tick(...names: string[]) {
    for (const name of names) await this.control("checkbox", name).check();
  }

  /** From the Data step to a question that can be reported on. */
  async ask(outcome: string, ...drivers: string[]) {
    await this.press("Next");
    await this.press(outcome);
    await this.tick(...drivers);
  }

  /** Opens one part of the Refine step. */
  async refine(part: string) {
    await this.press("Refine");
    await this.press(new RegExp(`^${part}`));
  }

  async preview() {
    await this.press("Preview");
    await this.pane.locator("[aria-busy=false]").waitFor();
    return this.text();
  }

  /** The cells of the report's details, once it has been written. Its answer is the active sheet. */
  async written() {
    await this.pane.locator(".notice.success, main > * > .notice[role=alert]").first().waitFor();
    expect(await this.text()).toContain("Your report is on the sheet");
    const names = await this.playground().sheetNames();
    const details = names[names.indexOf(await this.playground().activeSheet()) + 1];
    return new Sheet(await this.playground().readSheet(details));
  }

  /** The cells of the one-page answer that has just been written. */
  async answer() {
    return new Sheet(await this.playground().readSheet());
  }

  async createReport() {
    await this.press("Create report");
    return this.written();
  }
}

/** A written sheet, read by its labels and not by addresses, which are free to change. */
export class Sheet {
  constructor(readonly rows: any[][]) {}

  get text(): string {
    return this.rows
      .flat()
      .filter((cell) => typeof cell === "string")
      .join("\n");
  }

  /** The rows from the one that starts with this heading on. */
  from(heading: string | RegExp): Sheet {
    return new Sheet(this.rows.slice(this.indexOf(heading)));
  }

  /** The numbers in the first row that starts with this label. */
  numbers(label: string | RegExp): number[] {
    return this.rows[this.indexOf(label)].filter((cell) => typeof cell === "number");
  }

  /** Estimate, standard error and interval, from the table of coefficients. */
  coefficient(label: string | RegExp): number[] {
    const [estimate, standardError, , , lower, upper] = this.from("Coefficients").numbers(label);
    return [estimate, standardError, lower, upper];
  }

  /** One of an answer's large figures, by the words under it. */
  figure(caption: RegExp): any {
    const row = this.rows.findIndex((cells) => cells.some((cell) => matches(cell, caption)));
    return this.rows[row - 1][this.rows[row].findIndex((cell) => matches(cell, caption))];
  }

  /** The cells under a header. */
  column(header: string | RegExp): any[] {
    const top = this.rows.findIndex((row) => row.some((cell) => matches(cell, header)));
    if (top < 0) throw new Error(`No header ${header} in:\n${this.text}`);
    const column = this.rows[top].findIndex((cell) => matches(cell, header));
    return this.rows.slice(top + 1).map((row) => row[column]);
  }

  private indexOf(label: string | RegExp): number {
    const row = this.rows.findIndex((cells) =>
      matches(
        cells.find((cell) => cell !== null),
        label,
      ),
    );
    if (row < 0) throw new Error(`No row ${label} in:\n${this.text}`);
    return row;
  }
}

const matches = (cell, label: string | RegExp) =>
  typeof cell === "string" && (typeof label === "string" ? cell === label : label.test(cell));

/** To seven digits of each number. */
export function expectLikeR(actual: number[], expected: number[]) {
  const isClose = (value, at) => Math.abs(value - expected[at]) <= 1e-7 * Math.abs(expected[at]);
  expect(actual.map((value, at) => (isClose(value, at) ? expected[at] : value))).toEqual(expected);
}
