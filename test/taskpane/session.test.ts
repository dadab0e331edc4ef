// The wizard without its DOM, on the simulated Excel.
import { leaveUnanswered, openDoubts, tickSuitable } from "../../src/advice/choices/suitable";
import { forgetAnswers, hasAnswers } from "../../src/advice/draft/answers";
import { setVerdict } from "../../src/advice/draft/decided";
import {
  addDriver,
  change,
  driverNames,
  inTurn,
  setForms,
  setKind,
  setOptions,
  setOutcome,
} from "../../src/advice/draft/draft";
import { firstCuts, formsFor, SHAPES } from "../../src/advice/draft/shapes";
import { possibleKinds } from "../../src/advice/kinds";
import { findColumn } from "../../src/advice/profile";
import { setQuestion } from "../../src/advice/questions";
import { formatOptions } from "../../src/core/options/format";
import { SAMPLES } from "../../src/samples";
import { commonSource, findChanges, loadLibrary } from "../../src/taskpane/saved/library";
import { compare, createReport, rerun, score } from "../../src/taskpane/session/deliver";
import { Session } from "../../src/taskpane/session/session";
import { rangeText } from "../../src/words/range";
import { answering } from "../support/answering";
import { area, startExcel } from "../support/excel";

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

async function previewText() {
  session.goTo("Preview");
  await until(() => state().preview?.value.isComplete && !state().isUpdating);
  return state().preview.value.sentences.join();
}

const decision = (kind) => state().draft.decisions.find((one) => one.kind === kind);

function undo(kind) {
  session.edit(setVerdict(decision(kind), false));
  return previewed();
}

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
  expect(await previewText()).toContain("2.00");
  sheet.write(0, 0, line(45, 7));
  await createReport(session);
  expect(state().written.sentences.join()).toContain("7.00");
  expect(state().data.source.address).toBe("Data!A1:C46");
});

test("a sort between two requests of a read leads to a new read", async () => {
  const rows = line(2_500);
  const { host, sheet } = await start(rows);
  await createReport(session);
  const { sentences } = state().written;
  host.resetCounters();
  host.switches.failSync = (sync) => void (sync === 3 && sheet.write(1, 0, rows.slice(1).reverse()));
  await createReport(session);
  const { fingerprint } = state().written.model;
  expect(state().written.sentences[0]).toBe(sentences[0]);
  await createReport(session);
  expect(state().written.model.fingerprint).toBe(fingerprint);
});

test.each([
  [
    "is full",
    (host) => host.book.settings.set("model:old", "x".repeat(799_900)),
    /not saved: this workbook has no room/,
  ],
  ["fails", (host) => host.book.settings.set("other", "x".repeat(999_900)), /could not save its model/],
])("if the store of models %s, the report stays and the analyst is told", async (_, spoil, message) => {
  const { host, sheetNames } = await start();
  spoil(host);
  await createReport(session);
  expect(sheetNames()).toEqual(["Data", "Sales report", "Sales details"]);
  expect(state().failure.problem.cause).toMatch(message);
  expect([host.book.settings.size, host.book.names]).toEqual([1, []]);
});

test("an unfinished sheet is named after Cancel, and again when the pane has been reloaded", async () => {
  const { host, workbook, sheetNames } = await start();
  host.switches.failSync = () => (sheetNames().length > 1 ? (session.tasks.cancel(), "never") : undefined);
  await createReport(session);
  expect(state().failure.problem.cure).toContain(sheetNames()[1]);
  host.switches.failSync = undefined;
  session = new Session(workbook);
  await session.shown();
  expect(state().failure.problem.cause).toContain(sheetNames()[1]);
  expect(state().data.source.sheetName).toBe("Data");
});

test("in a German Excel #NV is a missing value, and the formula to copy is German", async () => {
  const rows = [...line(30), [31, { error: "#N/A" }, "n0"]];
  const { host, sheet } = await start(rows, { language: "de-DE" });
  host.book.addTable(sheet.id, "Umsatz", { row: 0, column: 0, rows: rows.length, columns: 3 });
  await session.useSelection();
  await createReport(session);
  expect(state().failure).toBeUndefined();
  const cells = host.book.sheet(state().written.model.sheets[1].id).snapshot().cells.flat();
  expect(cells).toContainEqual(expect.stringMatching(/^=OLS.TABLE\("Sales ~ Price"; Umsatz\[#Alle\][;)]/));
  await rerun(session, state().written.model);
  expect(state().written.sentences.join()).toContain("2.00");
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
    expect(sheetNames()).toHaveLength(3);
  },
);

test("when Excel refuses, the analyst is told and can try again", async () => {
  const { host, sheetNames } = await start(line(30), { protectedStructure: true });
  await createReport(session);
  expect(state().failure.problem.cause).toMatch(/protected/);
  host.switches.protectedStructure = false;
  await createReport(session);
  expect([state().failure, sheetNames().length]).toEqual([undefined, 3]);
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
    ["Price", "€1", "€2", "$3", "€4", "€5", "€6"].map((price, row) => [price, row ? `Item ${row}` : "Item"]),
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
      const { estimate, interval } = state().preview.value.coefficients.find(({ term }) => term.includes(" × "));
      return [estimate, interval];
    };
    const answers = (given) => answering(state().profile.value, given);
    const byColumn = await lift(
      setQuestion("change"),
      answers({ "Who got it": "Group", "Before and after": "Period" }),
    );
    expect(await lift(answers({ "Before and after": "Week", "Which was the first": 46_055 }))).toEqual(byColumn);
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
        .filter((cell) => /^(No c|C)lear evidence that/.test(String(cell))).length;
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
    expect(JSON.parse((await workbook.loadModels())[1].text)).toMatchObject({ format: 2, request: saved.request });
    expect(saved.request.goal).toMatchObject({ control: "Pilot", before: { level: "Before" } });
  });

  test("holds none of the data", async () => {
    const { workbook } = await start(line(30).map((row, at) => (at === 5 ? [4.5, 31415.9265, "secret"] : row)));
    await createReport(session);
    expect((await workbook.loadModels())[0].text).not.toMatch(/31415|secret/);
  });

  test("notices a change to its own columns only, and stays beside its rerun", async () => {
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
    expect([(await check()).changes, sheetNames().length]).toEqual([[true, false], 5]);
  });

  test("whose base has been renamed offers another", async () => {
    const rows = line(30).map((row, at) => (at === 0 ? row : [row[0], row[1], ["West", "West", "East"][at % 3]]));
    const { sheet } = await start(rows);
    session.edit(addDriver(findColumn(state().profile.value, "Note")));
    await createReport(session);
    const { model } = state().written;
    sheet.write(
      0,
      2,
      rows.map(([, , note]) => [note === "West" ? "Western" : note]),
    );
    await rerun(session, model);
    const { problem, recovery } = state().failure;
    await recovery.retry(problem.fixes.find(({ label }) => label === "Compare the others with Western").options);
    expect([state().failure, state().written.model.request.options.base]).toEqual([
      undefined,
      [{ column: "Note", value: "Western" }],
    ]);
  });

  test("can be pointed at another table", async () => {
    const { host, workbook } = await start();
    await createReport(session);
    host.book.addSheet("May").write(0, 0, line(40, 7));
    const { model } = state().written;
    await rerun(session, model, (await session.otherSources(model.source))[0]);
    expect(state().written.sentences.join()).toContain("7.00");
    expect((await loadLibrary(workbook)).entries.map(({ source }) => source.address).sort()).toEqual([
      "Data!A1:C31",
      "May!A1:C41",
    ]);
  });

  test("is compared with one that began from some of the columns", async () => {
    const { workbook, select, sheetNames } = await start();
    await createReport(session);
    select("Data!A1:B31");
    await session.useSelection();
    await createReport(session);
    const { entries } = await loadLibrary(workbook);
    expect(new Set(entries.map(({ source }) => source.address)).size).toBe(2);
    await compare(session, entries, commonSource(entries.map(({ source }) => source)));
    expect([state().failure, sheetNames().length]).toEqual([undefined, 6]);
  });
});

describe("scoring", () => {
  const scored = (host) => {
    const sheet = host.book.sheets.at(-1);
    const [header, ...rows] = sheet.values(sheet.usedArea()).slice(3);
    return rows.map((row) => Object.fromEntries(header.map((name, at) => [name, row[at]])));
  };

  async function reported(list, ...edits) {
    const excel = await start();
    session.edit(inTurn(...edits));
    await createReport(session);
    excel.host.book.addSheet("List").write(0, 0, list);
    const { model } = state().written;
    return { ...excel, run: async () => score(session, model, (await session.otherSources(model.source))[0]) };
  }

  const ITEMS = [
    ["Item", "Price"],
    ["A", 1],
    ["B", 2],
    ["C", 3],
  ];

  test("uses the model as it was reported, though rows have been hidden since", async () => {
    const { host, sheet, run } = await reported(ITEMS);
    await run();
    const before = scored(host);
    sheet.layout.hiddenRows = [{ first: 1, count: 20 }];
    await run();
    expect([state().failure, scored(host)]).toEqual([undefined, before]);
  });

  test("asks before it uses data that has changed", async () => {
    const { host, sheet, run } = await reported(ITEMS);
    sheet.write(0, 0, line(30, 7));
    await run();
    expect(state().failure.problem.cause).toContain("The data has changed since the report");
    await state().failure.recovery.ways[0].act();
    expect(scored(host)[0]["Predicted Sales"]).toBeCloseTo(17, 1);
  });

  test("gives every row a prediction or its reason", async () => {
    const odd = [
      ["Average", 2],
      [null, null],
      ["D", "tbd"],
      ["E", 4],
      ["Mean", 2],
      [null, null],
      ["F", null],
      ["G", null],
    ];
    const { host, run } = await reported([...ITEMS, ...odd]);
    await run();
    const told = scored(host).map((row) => [row.Item, row.Note ?? Math.round(row["Predicted Sales"])]);
    expect(Object.fromEntries(told)).toEqual({
      ...{ A: 12, B: 14, C: 16, Average: 14, E: 18, Mean: 14 },
      D: "Price holds “tbd”, which is not a value.",
      F: '"Price" is missing in this row.',
      G: '"Price" is missing in this row.',
    });
  });

  test("with a model of some rows leaves the others alone, and says so", async () => {
    const list = [
      ["Price", "Note"],
      [1, "n0"],
      [2, "n1"],
      [3, "n0"],
    ];
    const { host, run } = await reported(list, setOptions({ where: [{ column: "Note", value: "n0" }] }));
    await run();
    expect(scored(host).map((row) => row["Predicted Sales"] && Math.round(row["Predicted Sales"]))).toEqual([
      12,
      null,
      16,
    ]);
    expect(JSON.stringify(scored(host)[1])).toContain("The model is only for rows where Note is “n0”");
  });

  test("offers a list beside the data", async () => {
    const { sheet } = await start();
    await createReport(session);
    sheet.write(0, 5, ITEMS);
    expect((await session.otherSources(state().written.model.source)).map(({ address }) => address)).toEqual([
      "Data!F1:G4",
    ]);
  });
});

describe("on an ordinary sheet", () => {
  const price = (row) => 5 + ((row * 7) % 23) / 4;
  const ads = (row) => 100 + ((row * 11) % 17) * 37.5;
  /** Made up, with so little noise that each slope shows as it was made. */
  const sales = (row) => 2000 - 40 * price(row) + 0.5 * ads(row) + Math.sin(row * row) / 1000;
  const table = (more = {}, count = 60) => {
    const columns = Object.entries<any>({ Price: price, Ads: ads, Sales: sales, ...more });
    const rows = Array.from({ length: count }, (_, row) => columns.map(([, cell]) => cell(row)));
    return [columns.map(([name]) => name), ...rows];
  };
  const column = (name) => findColumn(state().profile.value, name);
  const settled = () => until(() => !state().isUpdating);
  const edit = (...edits) => (session.edit(inTurn(...edits)), settled());
  const tickAll = (outcome = "Sales") => edit(setOutcome(outcome), tickSuitable(state().profile.value));
  const press = (name, label: RegExp) => {
    session.answer(column(name).problem.fixes.find((fix) => label.test(fix.label)).options);
    return settled();
  };
  const slope = (name) =>
    Number(
      state()
        .preview.value.coefficients.find(({ term }) => term === name)
        .estimate.replace("−", "-")
        .replace(",", ""),
    );
  const reasons = () => Object.fromEntries(state().draft.skipped.map(({ name, reason }) => [name, reason]));
  const lastSheet = ({ host }) => {
    const sheet = host.book.sheets.at(-1);
    return sheet.values(sheet.usedArea()).flat().join("\n");
  };

  async function open(rows, formats = {}, hiddenRows = []) {
    const excel = startExcel({ Data: rows });
    for (const [address, numberFormat] of Object.entries<string>(formats))
      excel.sheet.layout.styles.push({ area: area(address), style: { numberFormat } });
    excel.sheet.layout.hiddenRows = hiddenRows;
    excel.select("A5");
    await (session = new Session(excel.workbook)).shown();
    await settled();
    return excel;
  }

  describe("a column in doubt", () => {
    const oneBadCell = () => open(table({ Price: (row) => (row === 9 ? "tbc" : price(row)) }));

    test("stops the report, and is ticked once its question is answered", async () => {
      const { sheetNames } = await oneBadCell();
      await tickAll();
      await createReport(session);
      expect([openDoubts(state().draft), sheetNames()]).toEqual([["Price"], ["Data"]]);
      session.goTo("Question");
      await press("Price", /Leave out/);
      expect([slope("Price"), state().preview.value.rowsUsed, reasons()]).toEqual([-40, 59, {}]);
    });

    test("is ticked once its cell is mended", async () => {
      const { sheet } = await oneBadCell();
      await tickAll();
      sheet.write(10, 0, [[price(9)]]);
      await session.readAgain();
      await settled();
      expect([slope("Price"), state().preview.value.rowsUsed]).toEqual([-40, 60]);
    });

    test("can be left out knowingly, which the report and its rerun say", async () => {
      const excel = await oneBadCell();
      await tickAll();
      await edit(leaveUnanswered("Price"));
      await tickAll();
      await createReport(session);
      await rerun(session, (await loadLibrary(excel.workbook)).entries[0].model);
      expect(excel.sheetNames()).toHaveLength(5);
      expect(lastSheet(excel)).toContain("Price: A question about its cells was not answered.");
    });

    test("of thousands kept as text gets the slope of its answer", async () => {
      await open(table({ Ads: (row) => (ads(row) * 10).toLocaleString("en-US") }));
      await tickAll();
      expect(openDoubts(state().draft)).toEqual(["Ads"]);
      session.answer({ decimal: [{ column: "Ads", value: "point" }] });
      await settled();
      expect(slope("Ads")).toBe(0.05);
    });

    test("of day-first dates enters as a trend", async () => {
      const date = (row) => `01/${String((row % 12) + 1).padStart(2, "0")}/${2020 + Math.floor(row / 12)}`;
      await open(table({ Date: date, Sales: (row) => sales(row) + 100 * row }));
      await tickAll();
      expect(openDoubts(state().draft)).toEqual(["Date"]);
      await press("Date", /1 Feb/);
      expect(slope("trend(Date)")).toBeCloseTo(1200, -1);
    });

    test("takes its answer alone", async () => {
      const dashes =
        (cell, ...rows) =>
        (row) =>
          rows.includes(row) ? "-" : `$${cell(row).toFixed(2)}`;
      const spent = (row) => (row % 10 === 0 ? sales(row) - 0.5 * ads(row) : sales(row));
      await open(table({ Ads: dashes(ads, 0, 10, 20, 30, 40, 50), Price: dashes(price, 3, 4), Sales: spent }));
      await tickAll();
      await press("Ads", /zero/i);
      expect(openDoubts(state().draft)).toEqual(["Price"]);
      await press("Price", /missing/i);
      expect([slope("Price"), slope("Ads"), state().preview.value.rowsUsed]).toEqual([-40, 0.5, 58]);
    });
  });

  test("each column that does not suit is listed with its reason, until it is ticked by hand", async () => {
    const excel = await open(
      table({
        Order: (row) => `Order ${row}`,
        Country: () => "Peru",
        Notes: () => null,
        Margin: (row) => (row % 3 ? Math.cos(row) : null),
      }),
    );
    await tickAll();
    expect(reasons()).toEqual({ Order: "identifier", Country: "constant", Notes: "empty", Margin: "gaps" });
    await edit(addDriver(column("Margin")));
    await createReport(session);
    expect(lastSheet(excel)).toMatch(/Order: Names the rows.*Country: The same in every row.*Notes: No row/s);
    expect(lastSheet(excel)).not.toContain("Margin: Missing");
  });

  test.each(["before", "after"])(
    "columns that repeat the question are left out, if ticked %s it is asked",
    async (when) => {
      const [isPilot, week] = [(row) => row % 2, (row) => 1 + Math.floor(row / 4)];
      const isLive = (row) => isPilot(row) * Number(week(row) >= 8);
      await open(
        table({
          Treated: isPilot,
          Phase: (row) => (week(row) >= 8 ? "Late" : "Early"),
          Live: isLive,
          Group: (row) => (isPilot(row) ? "Pilot" : "Control"),
          Week: week,
          Sales: (row) => sales(row) + 25 * isLive(row),
        }),
      );
      await (when === "before" ? tickAll() : edit(setOutcome("Sales")));
      const answers = { "Who got it": "Group", "Before and after": "Week", "Which was the first": "8" };
      await edit(setQuestion("change"), answering(state().profile.value, answers));
      if (when === "after") await tickAll();
      expect(state().draft.skipped.map(({ name, of }) => [name, of])).toEqual([
        ["Treated", ["Group"]],
        ["Phase", ["Week"]],
        ["Live", ["Group", "Week"]],
      ]);
      expect(slope(state().preview.value.coefficients.at(-1).term)).toBe(25);
    },
  );

  test("teams that each lie in one group are left out of a gap, and mixed ones are not", async () => {
    await open(table({ Site: (row) => "AB"[row % 2], Team: (row) => "pqrs"[row % 4], Shift: (row) => "xyz"[row % 3] }));
    await edit(setOutcome("Sales"), setQuestion("gap"), answering(state().profile.value, { "The groups": "Site" }));
    await tickAll();
    expect(reasons()).toEqual({ Team: "repeats" });
  });

  test("a column of x and blanks can be made yes/no, as a driver or the outcome", async () => {
    const isMember = (row) => Number(row % 3 === 0);
    await open(
      table({
        Member: (row) => (isMember(row) ? "xX"[row % 2] : null),
        Sales: (row) => sales(row) + 30 * isMember(row),
      }),
    );
    await tickAll();
    expect([reasons(), possibleKinds(column("Member"))]).toEqual([
      { Member: "ticks" },
      expect.arrayContaining(["yesNo"]),
    ]);
    await edit(setKind(column("Member"), "yesNo"));
    expect([slope("Member"), state().preview.value.rowsUsed]).toEqual([30, 60]);
    await createReport(session);
    expect(formatOptions(state().written.model.request.options)).toContain("yesno=Member");
    session.startOver();
    await edit(setOutcome("Member"), addDriver(column("Price")));
    expect(state().preview.value).toMatchObject({ rowsUsed: 60, model: expect.stringMatching(/logi/i) });
  });

  test("kinds and answers outlast a new selection that has their columns, and are forgotten together", async () => {
    const { select } = await open(table({ Size: (row) => 2 + (row % 4), Cost: (row) => (row ? row / 3 : "tbc") }));
    await edit(setKind(column("Size"), "category"));
    await press("Cost", /Leave out/);
    await session.useSelection();
    expect([state().draft.kinds, column("Cost").problem]).toEqual([[{ name: "Size", kind: "category" }], undefined]);
    select("A1:D61");
    await session.useSelection();
    await tickAll();
    expect(state().preview.value.coefficients).toHaveLength(6);
    await edit(forgetAnswers(state().profile.value));
    expect([hasAnswers(state().draft), state().preview.value.coefficients.length]).toEqual([false, 4]);
  });

  test("an error value is not counted as missing", async () => {
    await open(table({ Sales: (row) => (row === 5 ? { error: "#DIV/0!" } : row > 57 ? null : sales(row)) }));
    expect(column("Sales")).toMatchObject({ missing: 2, errors: 1 });
  });

  test("headers that are dates or percentages are named so, and a model saved with their numbers reopens", async () => {
    const rows = table().with(0, [45_658, 0.1, 45_720]);
    const { workbook } = await open(rows, { A1: "mmm-yy", B1: "0%", C1: "d/m/yyyy" });
    expect(state().profile.value.columns.map(({ name }) => name)).toEqual(["Jan 2025", "10%", "2025-03-04"]);
    await tickAll("2025-03-04");
    await createReport(session);
    const { model } = (await loadLibrary(workbook)).entries[0];
    await session.openSaved({ ...model, request: { ...model.request, formula: "[45720] ~ [45658] + [0.1]" } });
    await previewed();
    expect([driverNames(state().draft), slope("Jan 2025")]).toEqual([["Jan 2025", "10%"], -40]);
  });

  test("one unformatted date leaves its column dates", async () => {
    await open(table({ Paid: (row) => 45_000 + 7 * row }), { "D2:D29": "yyyy-mm-dd", "D31:D61": "yyyy-mm-dd" });
    expect(column("Paid").kind).toBe("date");
  });

  test("a code for not known is asked about, and a budget under a total is not fitted", async () => {
    const rows = table({ Price: (row) => (row % 20 === 3 ? -999 : price(row)) });
    const sums = rows[0].map((_, at) => rows.slice(1).reduce((sum, row) => sum + row[at], 0));
    const labels = ["Shop", ...rows.slice(1).map((_, row) => `Shop ${row}`), "Total", "Budget"];
    await open([...rows, sums, [400, 30_000, 150_000]].map((row, at) => [labels[at], ...row]));
    await tickAll();
    expect(openDoubts(state().draft)).toEqual(["Price"]);
    await press("Price", /missing|blank|not known/i);
    await undo("keepBlanks");
    expect([slope("Price"), slope("Ads"), state().preview.value.rowsUsed]).toEqual([-40, 0.5, 57]);
  });

  test("hidden titles are not hidden data", async () => {
    const hidden = [
      { first: 0, count: 2 },
      { first: 20, count: 3 },
    ];
    await open([["Weekly sales", null, null], ["Draft", null, null], ...table()], {}, hidden);
    expect(state().profile.value).toMatchObject({ rows: 57, hiddenRows: 3 });
    session.includeHidden(true);
    await settled();
    expect(state().profile.value).toMatchObject({ rows: 60, hiddenRows: 3 });
  });

  test("percentages and times are shown as the sheet shows them", async () => {
    const more = { Off: (row) => (row % 5) / 20, Opens: (row) => (8.5 + (row % 7) / 4) / 24 };
    await open(table({ ...more, Sales: (row) => sales(row) + 1440 * 9 * more.Opens(row) }), {
      "D2:D61": "0%",
      "E2:E61": "h:mm",
    });
    const ranges = ["Off", "Opens", "Price"].map((name) => rangeText(column(name), column(name).numbers));
    expect(ranges).toEqual(["0% to 20%", "8:30 to 10:00", "5 to 10.5"]);
    await tickAll();
    expect(await previewText()).toMatch(/10 minutes in Opens.* 90\.0/);
  });

  test("100 headers of 80 characters give a report, and a model that reopens", async () => {
    const names = Array.from(
      { length: 100 },
      (_, at) => `Q${at}. How far do you agree`.padEnd(80, " with this,") + "?",
    );
    const random = (row, at) => Math.abs(Math.sin((row + 1) * (at + 1.7) * 12.9898) * 43_758.5453) % 1;
    const answers = Object.fromEntries(names.map((name, at) => [name, (row) => 1 + Math.floor(5 * random(row, at))]));
    const excel = await open(table(answers, 200));
    await edit(
      ...names.map((name) => setKind(column(name), "number")),
      tickSuitable(state().profile.value),
      setOutcome("Sales"),
    );
    await undo("shortlist");
    await createReport(session);
    expect(state().failure).toBeUndefined();
    await session.openSaved((await loadLibrary(excel.workbook)).entries[0].model);
    await previewed();
    expect([driverNames(state().draft).length, slope("Price")]).toEqual([102, -40]);
  });

  test("no sheet of results is taken for data, even when its model is forgotten", async () => {
    const { host, workbook, select, sheetNames } = await open(table({ Site: (row) => "AB"[row % 2] }));
    await tickAll();
    await edit(change({ extras: { byRow: true, byGroup: "Site", live: true } }));
    await createReport(session);
    const { model } = state().written;
    await compare(
      session,
      ["One", "Two"].map((name) => ({ name, model })),
    );
    await score(session, model, model.source);
    await workbook.deleteModel(model.id);
    expect(sheetNames()).toHaveLength(8);
    expect((await session.otherSources()).map(({ sheetName }) => sheetName)).toEqual(["Data"]);
    session.live.close();
    for (const { name } of host.book.sheets.slice(1)) {
      select(`'${name}'!B6`);
      await (session = new Session(workbook)).shown();
      await session.useSelection();
      expect([state().data, state().failure.problem.code]).toEqual([undefined, "own-sheet"]);
    }
  });
});
