// Takes the manual's pictures, by doing in the playground what the manual says. Run with `npm run screenshots`.
import { Playground } from "../test/browser/harness";
import { Wizard } from "../test/browser/wizard";

const PANE = { width: 340, height: 620 };
const fileFor = (name: string) => `docs/images/${name}.png`;

let playground: Playground;
const wizard = new Wizard(() => playground);

beforeAll(async () => void (playground = await Playground.start()));
afterAll(() => playground.close());

/** With the pointer out of the way, the preview up to date, and the pane scrolled to its top or to a heading. */
async function settle(heading?: string) {
  await playground.page.mouse.move(0, 0);
  await wizard.pane.getByText("Working it out").waitFor({ state: "detached" });
  const top = heading ? wizard.control("heading", heading) : wizard.pane.locator("main > *").first();
  await top.evaluate((node) => {
    const main = node.closest("main");
    main.focus();
    main.scrollBy(0, node.getBoundingClientRect().top - main.getBoundingClientRect().top - 12);
  });
}

async function picturePane(name: string, heading?: string) {
  await settle(heading);
  await playground.page.locator("#pane").screenshot({ path: fileFor(name), animations: "disabled" });
}

async function rowOf(title: string) {
  return (await playground.readSheet()).findIndex((row) => row.includes(title));
}

async function askAboutSales() {
  await playground.openSample("Store sales");
  await wizard.sees(/^Your data$/);
  await wizard.ask("Sales", "Price", "Promotion", "Season", "Store");
}

async function takeLogOfPrice() {
  await wizard.refine("Shape");
  await wizard.choose("Price", "In percentages (log)");
}

test("the README's picture", async () => {
  await askAboutSales();
  await wizard.createReport();
  await wizard.press("Change model");
  await settle();
  await playground.page.screenshot({ path: fileFor("playground"), animations: "disabled" });
});

test("the walk-through's pictures", async () => {
  await playground.setPaneSize(PANE.width, PANE.height);
  await askAboutSales();
  await picturePane("question");
  await wizard.press("Data");
  await picturePane("data");
  await takeLogOfPrice();
  await picturePane("refine");
  await wizard.preview();
  await picturePane("preview");
  await wizard.createReport();
  await playground.screenshotSheet(fileFor("report"));
  await playground.select("'Sales details'!A1");
  const [charts, whatIf] = [await rowOf("Charts"), await rowOf("What if")];
  await playground.screenshotSheet(fileFor("charts"), { first: charts, count: whatIf - charts });

  await wizard.press("Change model");
  await wizard.undo("Sales is explained in percentages");
  await wizard.createReport();
  await picturePane("trust", "Can I trust it?");
  await wizard.page("Saved models");
  await wizard.sees("The data is as it was");
  await picturePane("saved");
});
