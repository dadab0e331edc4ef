import { proxy } from "comlink";
import { adopt, draftOf } from "../../advice/choices/formula";
import { columnsRead, needs } from "../../advice/choices/request";
import { decided } from "../../advice/draft/decided";
import { withKinds } from "../../advice/draft/draft";
import { findColumn } from "../../advice/profile";
import type { Remedy, ReportRequest } from "../../advice/request";
import { mergeOptions } from "../../core/options/merge";
import type { Options } from "../../core/options/options";
import { type Problem, Refusal, refuse } from "../../core/refusal";
import type { SheetPlan } from "../../plan/plan";
import type { ReportContext } from "../../sheet/context";
import {
  DATA_CHANGED,
  isRefusal,
  NO_ROOM,
  type Omission,
  type Source,
  type WrittenSheet,
} from "../../workbook/workbook";
import { Engine } from "../engine/engine";
import { readingOf, type TableReading } from "../engine/reading";
import { type SavedModel, storedForm } from "../saved/format";
import { completed } from "../saved/format-1";
import { dataOf, decisionsFor, draftReading, draftRequest, relocated } from "./live";
import type { Session } from "./session";
import type { Recovery } from "./state";
import type { TaskControl } from "./tasks";

/** Sweden writes dates as ISO does, and this keeps the analyst's own time zone. */
const today = (): string => new Date().toLocaleDateString("sv-SE");

const contextOf = ({ sheetName, address, reference }: Source): ReportContext => ({
  sheetName,
  address,
  reference,
  date: today(),
});

async function readOnce({ workbook }: Session, last: Source, { signal, stage }: TaskControl) {
  const engine = new Engine(workbook, signal);
  const source = await relocated(workbook, last);
  const layout = await engine.load("data", source, stage("Reading your data", 0, 0.4));
  return { engine, source, layout };
}

/**
 * Whatever is written is worked out from the cells as they are now, never from those that were read for the preview.
 * If they change during the read, they are found and read once more.
 */
function readAfresh(session: Session, last: Source, control: TaskControl) {
  session.live.close();
  return readOnce(session, last, control).catch((error) =>
    isRefusal(error, DATA_CHANGED) ? readOnce(session, last, control) : Promise.reject(error),
  );
}

const notSaved = ({ code }: Omission): Problem => ({
  code: "model-not-saved",
  ...(code === NO_ROOM
    ? {
        cause: "The report is complete, but its model was not saved: this workbook has no room for another.",
        cure: "To rerun it later, delete saved models that you no longer need, and create the report again.",
      }
    : {
        cause: `The report is complete, but Excel could not save its model (${code}).`,
        cure: "To rerun it later, create the report again.",
      }),
});

type Unwritten = Pick<SavedModel, "id" | "source" | "includesHidden" | "columns"> & { request: ReportRequest };

/** The analyst has asked for a report, so an answer to its problem carries on with it. */
const carryOn = (session: Session): Recovery => ({
  retry(answer = {}) {
    session.answer(answer);
    return createReport(session);
  },
});

const answered = (model: SavedModel, answer: Options = {}): SavedModel => ({
  ...model,
  request: { ...model.request, options: mergeOptions(model.request.options, answer) },
});

async function writeReport(
  { workbook, store }: Session,
  engine: Engine,
  model: Unwritten,
  { signal, stage }: TaskControl,
) {
  const { source, request, columns, includesHidden } = model;
  const reading = readingOf(request.options, includesHidden);
  const onFitting = proxy(stage("Fitting the model", 0.4, 0.7));
  const fingerprint = await engine.call((dataset) =>
    dataset.fingerprint(
      reading,
      columns.map(({ name }) => name),
    ),
  );
  const { sheets, sentences, trust } = await engine.demand((dataset) =>
    dataset.report(reading, request, contextOf(source), onFitting),
  );
  const saved = (written: WrittenSheet[]) => ({
    ...model,
    fingerprint: fingerprint ?? "",
    sheets: written,
    savedOn: today(),
  });
  const omissions: Omission[] = [];
  const written = await workbook.writeSheets(sheets, {
    signal,
    onProgress: stage("Writing the report", 0.7, 1),
    save: { source, model: (added) => storedForm(saved(added)) },
    onOmission: (omission) => omissions.push(omission),
  });
  const unsaved = omissions.find(({ what }) => what === "model");
  store.set({
    written: { model: saved(written), sentences, trust },
    failure: unsaved && { problem: notSaved(unsaved) },
  });
}

/** Writes the report of the draft, and saves its model in the workbook. */
export async function createReport(session: Session): Promise<void> {
  const { store } = session;
  const { data: last, draft: own } = store.get();
  if (!last) return;
  store.set({ step: "Report", written: undefined });
  await session.tasks.run("Creating the report", async (control) => {
    control.recovery = carryOn(session);
    const { engine, source, layout } = await readAfresh(session, last.source, control);
    const data = dataOf(source, layout, last.includesHidden);
    store.set({ data });
    const profile = await engine.demand((dataset) => dataset.profile(draftReading(own, data)));
    const draft = { ...own, decisions: await decisionsFor(engine, own, data) };
    store.set({ profile: { value: profile }, draft });
    const typed = withKinds(profile, draft.kinds);
    const request =
      draftRequest(draft, data, profile) ??
      refuse("incomplete", "The question is not complete.", needs(draft, typed) ?? "");
    const columns = columnsRead(decided(draft), typed, request).map((name) => ({
      name,
      kind: findColumn(typed, name)?.kind ?? "number",
    }));
    const model = { id: crypto.randomUUID(), source, includesHidden: data.includesHidden, columns, request };
    await writeReport(session, engine, model, control);
  });
}

export async function applyRemedy(session: Session, { request }: Remedy): Promise<void> {
  const { profile, step } = session.store.get();
  session.edit(adopt(request, profile?.value));
  if (step === "Report") await createReport(session);
}

/**
 * The same model on today's data, or on another table, on new sheets. The earlier report keeps its own model for as long
 * as it is there. The wizard takes the model up, so that any new doubt can be settled there.
 */
export async function rerun(session: Session, saved: SavedModel, table = saved.source): Promise<void> {
  const { columns, includesHidden } = saved;
  await session.tasks.run("Rerunning the model", async (control) => {
    const { engine, source, layout } = await readAfresh(session, table, control);
    const profile = await engine.call((dataset) => dataset.profile(readingOf(saved.request.options, includesHidden)));
    const request = completed(saved.request, profile.value);
    const [data, draft] = [dataOf(source, layout, includesHidden), draftOf(request, columns, profile.value)];
    session.store.set({ page: "Wizard", step: "Report", data, profile, draft, preview: undefined, written: undefined });
    control.recovery = carryOn(session);
    const hasReport = (await session.workbook.listSheets()).some(({ id }) => id === saved.sheets[0].id);
    const id = hasReport || table !== saved.source ? crypto.randomUUID() : saved.id;
    await writeReport(session, engine, { ...saved, id, source, request }, control);
  });
}

async function addSheet({ workbook, store }: Session, plan: SheetPlan, { signal, stage }: TaskControl): Promise<void> {
  store.set({ added: await workbook.writeSheets([plan], { signal, onProgress: stage("Writing the sheet", 0.7, 1) }) });
}

/** @param table It holds the columns of all of them. */
export async function compare(
  session: Session,
  models: { name: string; model: SavedModel }[],
  table = models[0].model.source,
): Promise<void> {
  await session.tasks.run("Comparing the models", async (control) => {
    const { engine, source } = await readAfresh(session, table, control);
    // What settled a doubt for one model settles it for all. Each still reads its own columns as categories.
    const answers = models
      .map(({ model }) => model.request.options)
      .reduce((all, options) => mergeOptions(all, options));
    const reading = readingOf(
      { ...answers, categories: undefined },
      models.every(({ model }) => model.includesHidden),
    );
    const requests = models.map(({ name, model }) => ({ name, request: model.request }));
    control.recovery = {
      sheetId: source.sheetId,
      retry: (answer) =>
        compare(
          session,
          models.map(({ name, model }) => ({ name, model: answered(model, answer) })),
          table,
        ),
    };
    control.stage("Fitting the models", 0.4, 0.7);
    await addSheet(
      session,
      await engine.demand((dataset) => dataset.comparison(reading, requests, contextOf(source))),
      control,
    );
  });
}

/** The reading under which the data is as it was for the report: rows that have been hidden since still count. */
async function asReported(
  engine: Engine,
  { request, includesHidden, columns, fingerprint }: SavedModel,
): Promise<TableReading | undefined> {
  for (const reading of [includesHidden, true].map((includes) => readingOf(request.options, includes))) {
    const names = columns.map(({ name }) => name);
    if (fingerprint === (await engine.call((dataset) => dataset.fingerprint(reading, names)))) return reading;
  }
  return undefined;
}

/** A saved model holds no data, so scoring fits it again. Unless `mayRefit`, that must give the model that was reported. */
export async function score(session: Session, model: SavedModel, list: Source, mayRefit = false): Promise<void> {
  const { workbook } = session;
  // Scores do not depend on the question that the report answered.
  const request: ReportRequest = { ...model.request, goal: { kind: "drivers" } };
  const retry = (answer?: Options) => score(session, answered(model, answer), list, mayRefit);
  await session.tasks.run("Scoring the table", async (control) => {
    const { engine, source } = await readAfresh(session, model.source, control);
    const reading = mayRefit ? readingOf(request.options, model.includesHidden) : await asReported(engine, model);
    if (!reading) {
      const ways = [
        { label: "Score with the data as it is now", act: () => score(session, model, list, true) },
        { label: "Rerun the report first", act: () => rerun(session, model) },
      ];
      control.recovery = { retry, ways };
      refuse(
        "data-changed-since",
        "The data has changed since the report, so the scores would come from another model than the one that it shows.",
        "",
      );
    }
    await engine.load("list", await workbook.wholeList(list), control.stage("Reading the table to score", 0.4, 0.6));
    const { value: plan, problem } = await engine.call((dataset) =>
      dataset.scores(reading, request, contextOf(source)),
    );
    if (plan) return addSheet(session, plan, control);
    // The problem is the list's only if the model's own data has none. A list is no reason to recode the model.
    control.recovery = { sheetId: source.sheetId, retry };
    await engine.demand((dataset) => dataset.preview(reading, request));
    control.recovery = { sheetId: list.sheetId, retry };
    throw new Refusal({ ...problem, fixes: problem.fixes?.filter(({ options }) => !options.categories) });
  });
}
