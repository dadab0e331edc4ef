// The wizard without its DOM, on the simulated Excel.
import { findColumn } from "../../src/advice/profile";
import { SAMPLES } from "../../src/samples";
import { addDriver, change, inTurn, setForms, setOutcome } from "../../src/advice/draft/draft";
import { setQuestion } from "../../src/advice/questions";
import { firstCuts, formsFor, SHAPES } from "../../src/advice/draft/shapes";
import { findChanges, loadLibrary } from "../../src/taskpane/saved/library";
import { createReport, rerun, score } from "../../src/taskpane/session/deliver";
import { Session } from "../../src/taskpane/session/session";
import { answering } from "../support/answering";
import { startExcel } from "../support/excel";

const workers = { running: 0 };

// A port that is left open, such as the one that carries progress, would keep Node running.
const ports: MessagePort[] = [];
globalThis.MessageChannel = class extends MessageChannel {
  constructor() {
    super();
    ports.push(this.port1);
  }
};
afterAll(() => ports.forEach((port) => port.close()));

// The same code behind a message port, on this thread.
jest.mock("../../src/taskpane/engine/start-worker", () => ({
  startWorker() {
    const { Dataset } = jest.requireActual("../../src/taskpane/engine/dataset");
    const { port1, port2 } = new MessageChannel();
    jest.requireActual("comlink").expose(new Dataset(), port2);
    workers.running++;
    return Object.assign(port1, { terminate: () => (workers.running--, port1.close()) });
  },
}));

const line = (count, slope = 2) => [
  ["Price", "Sales", "Note"],
  ...Array.from({ length: count }, (_, row) => [
    row + 0.5,
    10 + slope * (row + 0.5) + Math.sin(row) / 100,
    `n${row % 3}`,
  ]),
];

let session: Session;
afterEach(() => {
  session?.live.close();
  expect(workers.running).toBe(0);
});

const state = () => session.store.get();

const until = (holds: () => unknown) =>
  new Promise<void>((resolve) => {
    if (holds()) resolve();
    session.store.subscribe(() => holds() && resolve());
  });

const previewed = () => until(() => state().preview && !state().isUpdating);

async function start(rows: unknown[][] = line(30), switches = {}) {
  const excel = startExcel({ Data: rows }, switches);
  excel.select("A1");
  session = new Session(excel.workbook);
  await session.shown();
  session.edit(inTurn(setOutcome("Sales"), addDriver(findColumn(state().profile.value, "Price"))));
  await previewed();
  return excel;
}

test("finding, reading, writing and saving a report on 1,000 rows takes at most 8 syncs", async () => {
  const { host } = await start(line(1000));
  await createReport(session);
  expect(state().written).toBeDefined();
  expect(host.counters.syncs).toBeLessThanOrEqual(8);
});

test("a report is of the cells as they are when it is written", async () => {
  const { sheet } = await start();
  expect(state().preview.value.sentences.join()).toContain("2.00");
  sheet.write(0, 0, line(45, 7));
  await createReport(session);
  expect(state().written.sentences.join()).toContain("7.00");
  expect(state().data.source.address).toBe("Data!A1:C46");
});

test("a preview that the analyst has moved on from is never shown", async () => {
  await start();
  const shown = new Set<string>();
  const first = state().preview;
  session.store.subscribe(
    () => state().preview !== first && shown.add(state().preview?.value.coefficients.at(-1).term),
  );
  session.edit(addDriver(findColumn(state().profile.value, "Note")));
  session.edit(inTurn(setOutcome("Price"), addDriver(findColumn(state().profile.value, "Sales"))));
  await previewed();
  expect([...shown]).toEqual(["Sales"]);
});

test.each(["Reading your data", "Fitting the model", "Writing the report"])(
  "Cancel while %s leaves nothing behind, and the choices as they were",
  async (stage) => {
    const { sheetNames, workbook } = await start();
    const { draft } = state();
    const stop = session.store.subscribe(() => state().task === stage && session.tasks.cancel());
    await createReport(session);
    stop();
    expect([sheetNames(), await workbook.loadModels(), workers.running]).toEqual([["Data"], [], 0]);
    expect(state()).toMatchObject({ draft, task: undefined, failure: undefined, written: undefined });
    await createReport(session);
    expect(sheetNames()).toHaveLength(2);
  },
);

test("when Excel refuses, the analyst is told and can try again", async () => {
  const { host, sheetNames } = await start(line(30), { protectedStructure: true });
  await createReport(session);
  expect(state().failure.problem.cause).toMatch(/protected/);
  host.switches.protectedStructure = false;
  await createReport(session);
  expect([state().failure, sheetNames().length]).toEqual([undefined, 2]);
});

test("a reopened pane keeps unsaved choices, follows the selection after a report, and knows a report from data", async () => {
  const { host, select, workbook } = await start();
  host.book.addSheet("Other").write(0, 0, line(8));
  select("Other!A1");
  await session.shown();
  expect(state().data.source.sheetName).toBe("Data");
  await createReport(session);
  const report = "Renamed!B6";
  host.book.sheets.at(-1).name = "Renamed";
  select("Other!A1");
  await session.shown();
  expect(state()).toMatchObject({ step: "Data", data: { source: { sheetName: "Other" } } });

  session.live.close();
  select(report);
  await (session = new Session(workbook)).shown();
  expect([state().page, state().data]).toEqual(["Saved models", undefined]);
});

test("a doubt in a list to score points at the list, and its answer finishes the scoring", async () => {
  const { host, sheetNames } = await start();
  await createReport(session);
  const list = host.book.addSheet("List");
  list.write(
    0,
    0,
    ["Price", 1, 2, "ask", 4, 5, 6].map((price, row) => [price, row ? `Item ${row}` : "Item"]),
  );
  const { model } = state().written;
  await score(session, model, (await session.otherSources(model.source))[0]);
  const { problem, recovery } = state().failure;
  expect([recovery.sheetId, problem.place]).toEqual([list.id, { row: 3, column: 0 }]);
  await recovery.retry(problem.fixes[0].options);
  expect([state().failure, sheetNames().at(-1)]).toEqual([undefined, "Sales scores"]);
});

describe("on weekly sales", () => {
  const column = (name) => findColumn(state().profile.value, name);
  const weekly = () => start(SAMPLES[0].rows());

  test("every shape of a variable can be fitted", async () => {
    await weekly();
    const terms = [];
    for (const shape of Object.keys(SHAPES) as any[]) {
      session.edit(setForms("Price", formsFor("Price", shape, shape === "bins" ? firstCuts(column("Price")) : [])));
      await previewed();
      terms.push(state().preview.value.coefficients.at(-1).term);
    }
    const [band, lag] = [expect.stringMatching(/^Price: 4\.\d\+$/), "lag(Price, 1)"];
    expect(terms).toEqual(["Price", "ln(Price)", "Price^2", band, lag, lag, "diff(Price)"]);
  });

  test("a change that began on a date has the lift that a before-and-after column gives", async () => {
    await weekly();
    const lift = async (...edits) => {
      session.edit(inTurn(...edits));
      await previewed();
      const { estimate, interval } = state().preview.value.coefficients.at(-1);
      return [estimate, interval];
    };
    const answers = (given) => answering(state().profile.value, given);
    const byColumn = await lift(
      setQuestion("change"),
      answers({ "Who got it": "Group", "Before and after": "Period" }),
    );
    expect(await lift(answers({ "Before and after": "Week", "The first Week": 46_055 }))).toEqual(byColumn);
    expect(Number(byColumn[0])).toBeGreaterThan(0);
  });

  test("each kind of question of the analyst's own gets an answer", async () => {
    const rated = SAMPLES[0].rows().map((row, at) => [...row, at ? 1 + (at % 5) : "Rating"]);
    const { host } = await start(rated);
    const tests: any = [
      { kind: "joint", variables: ["Price", "Season"] },
      { kind: "equal", terms: ["Season: Summer", "Season: Winter"], variables: ["Season"] },
      { kind: "groups", variable: "Promotion" },
      { kind: "evenlySpaced", variable: "Rating" },
    ];
    const answers = async (...edits) => {
      session.edit(inTurn(...edits));
      await createReport(session);
      const report = host.book.sheets.at(-1);
      return report
        .values(report.usedArea())
        .flat()
        .filter((cell) => /^(No c|C)lear evidence/.test(String(cell))).length;
    };
    const without = await answers(addDriver(column("Season")), addDriver(column("Rating")));
    expect(await answers(change({ tests }))).toBe(without + tests.length);
  });
});

describe("a saved model", () => {
  test("of format 1 is rerun with its base for the control, and saved in today's format", async () => {
    const { host, workbook } = await start(SAMPLES[0].rows());
    const change = { "Who got it": "Group", "The control": "Pilot", "Before and after": "Period" };
    session.edit(inTurn(setQuestion("change"), answering(state().profile.value, change)));
    await createReport(session);
    const first = state().written;
    const [[key, text]] = [...host.book.settings];
    const saved = JSON.parse(text as string);
    const goal = { kind: "change", group: "Group", period: "Period" };
    host.book.settings.set(key, JSON.stringify({ ...saved, format: 1, request: { ...saved.request, goal } }));

    await rerun(session, (await loadLibrary(workbook)).entries[0].model);
    expect(state().written.sentences).toEqual(first.sentences);
    expect(JSON.parse((await workbook.loadModels())[0].text)).toMatchObject({ format: 2, request: saved.request });
    expect(saved.request.goal).toMatchObject({ control: "Pilot", before: { level: "Before" } });
  });

  test("holds none of the data", async () => {
    const { workbook } = await start(line(30).map((row, at) => (at === 5 ? [4.5, 31415.9265, "secret"] : row)));
    await createReport(session);
    expect((await workbook.loadModels())[0].text).not.toMatch(/31415|secret/);
  });

  test("notices a change to its own columns only, until it is rerun", async () => {
    const { workbook, sheet, sheetNames } = await start();
    const check = async () => {
      const { entries } = await loadLibrary(workbook);
      const controller = new AbortController();
      const changes = await findChanges(
        workbook,
        entries[0].source,
        entries.map(({ model }) => model),
        controller.signal,
      );
      controller.abort();
      return { model: entries[0].model, changes: [...changes.values()] };
    };
    await createReport(session);
    sheet.write(3, 2, [["another note"]]);
    expect((await check()).changes).toEqual([false]);
    sheet.write(3, 1, [[99]]);
    const { model, changes } = await check();
    expect(changes).toEqual([true]);
    await rerun(session, model);
    expect([(await check()).changes, sheetNames().length]).toEqual([[false], 3]);
  });
});
