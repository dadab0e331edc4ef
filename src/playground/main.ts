import "./playground.css";
import { SAMPLES } from "../samples";
import { readFile, saveFile } from "./files/files";
import { tablesBook } from "./files/tables";
import { UniverGrid } from "./grid/grid";
import type { Book } from "./host/book";
import { Host } from "./host/host";
import { loadPane } from "./pane-frame";

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const samples = element<HTMLSelectElement>("samples");
const file = element<HTMLInputElement>("file");
const message = element("message");

const host = new Host();
const grid = new UniverGrid(host, { cells: element("grid"), charts: element("charts"), message });
const restartPane = () => loadPane(element<HTMLIFrameElement>("pane"), host);

/** As in Excel, each workbook starts the add-in afresh. */
async function open(book: Book, uses1904Dates = false): Promise<void> {
  samples.value = "";
  host.switches.uses1904Dates = uses1904Dates;
  grid.close();
  host.book = book;
  await restartPane();
  await grid.open();
}

async function openSample(name: string): Promise<void> {
  const sample = SAMPLES.find((candidate) => candidate.name === name);
  if (!sample) throw new Error(`There is no sample called ${name}.`);
  await open(tablesBook([{ ...sample, rows: sample.rows(), table: name.replace(/\W/g, "") }]));
  samples.value = name;
}

async function openFile(chosen: File): Promise<void> {
  try {
    const { book, uses1904Dates } = await readFile(chosen);
    await open(book, uses1904Dates);
  } catch (error) {
    message.textContent = `${chosen.name} could not be opened: ${(error as Error).message}`;
  }
}

async function setDark(isDark: boolean): Promise<void> {
  document.documentElement.classList.toggle("dark", isDark);
  element("theme").setAttribute("aria-pressed", String(isDark));
  host.switches.theme = isDark ? "dark" : "light";
  grid.api.toggleDarkMode(isDark);
  // Excel sends an add-in no event when the theme changes.
  await restartPane();
}

/** What the page is doing; tests wait for it. */
let busy: Promise<void>;

samples.append(...SAMPLES.map(({ name, description }) => Object.assign(new Option(name), { title: description })));
samples.onchange = () => (busy = openSample(samples.value));
file.onchange = () => {
  if (file.files?.length) busy = openFile(file.files[0]);
  file.value = "";
};
element("open").onclick = () => file.click();
element("save").onclick = () =>
  saveFile({ book: grid.calculation.bookWithoutSpills(), uses1904Dates: host.switches.uses1904Dates });
element("theme").onclick = () => (busy = setDark(host.switches.theme !== "dark"));

const idle = () => busy.then(() => grid.calculation.settled());
Object.assign(window, { playground: { host, grid, open, openSample, restartPane, tablesBook, idle } });

host.switches.theme = "light";
busy = location.hash === "#empty" ? open(tablesBook([{ name: "Sheet1", rows: [] }])) : openSample(SAMPLES[0].name);
