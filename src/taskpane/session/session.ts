import { findColumn, type TableProfile } from "../../advice/profile";
import { mergeOptions } from "../../core/options/merge";
import type { Options } from "../../core/options/options";
import { refuse, type Place } from "../../core/refusal";
import { listed, quote } from "../../core/text";
import { LEFT_BEHIND, type Selected, type Source, type StoredModel, type Workbook } from "../../workbook/workbook";
import { driverNames, EMPTY_DRAFT, outcomeName, type Draft, type Edit } from "../../advice/draft/draft";
import { keepAnswersAbout, keepOnlyAnswers } from "../../advice/draft/answers";
import { overruling } from "../../advice/draft/decided";
import { draftOf } from "../../advice/choices/formula";
import { readStored, type SavedModel } from "../saved/format";
import { completed } from "../saved/format-1";
import { advised, Live, relocated } from "./live";
import { FIRST_STATE, type PanePage, type Step } from "./state";
import { Store } from "./store";
import { problemOf, Tasks, type TaskControl } from "./tasks";

const LOOKING = "Looking for your data";

const reportSheets = (models: StoredModel[]): string[] =>
  models.map(readStored).flatMap((model) => (typeof model === "string" ? [] : model.sheets.map(({ id }) => id)));

const isOnResults = ({ source, models, isOwnSheet }: Selected): boolean =>
  isOwnSheet || (source !== undefined && reportSheets(models).includes(source.sheetId));

const refuseNoData = (): never =>
  refuse("no-data", "There is no table around the selected cell.", "Click a cell in your data first.");

/** The pane's state and what the analyst can do to it, with no DOM. */
export class Session {
  readonly store = new Store(FIRST_STATE);
  readonly tasks = new Tasks(this.store);
  readonly live: Live;

  constructor(readonly workbook: Workbook) {
    this.live = new Live(workbook, this.store);
  }

  /** The pane has been opened. Unless there are choices that no report has saved, it follows the selection. */
  async shown(): Promise<void> {
    const { draft, data, written } = this.store.get();
    if (draft.outcome && !written) return;
    await this.tasks.run(LOOKING, async (control) => {
      const selected = await this.workbook.survey();
      const { source, models, leftovers } = selected;
      if (isOnResults(selected)) {
        if (!written && models.length > 0) this.show("Saved models");
      } else if (source && !(written && source.address === data?.source.address)) await this.open(source, control);
      if (leftovers.length === 0) return;
      refuse(
        LEFT_BEHIND,
        `The add-in was interrupted, and left ${listed(leftovers.map(({ name }) => quote(name)))} unfinished.`,
        "Delete any such sheet, unless someone else is using the add-in in this workbook right now.",
      );
    });
  }

  async useSelection(): Promise<void> {
    await this.tasks.run(LOOKING, async (control) => this.open(await this.selectedSource(), control));
  }

  async withSelection(use: (source: Source) => void): Promise<void> {
    const source = await this.tasks.run(LOOKING, () => this.selectedSource());
    if (source) use(source);
  }

  async useSource(find: () => Promise<Source | undefined>): Promise<void> {
    await this.tasks.run(LOOKING, async (control) => this.open((await find()) ?? refuseNoData(), control));
  }

  private async selectedSource(): Promise<Source> {
    const selected = await this.workbook.survey();
    if (!isOnResults(selected)) return selected.source ?? refuseNoData();
    return refuse(
      "own-sheet",
      "This sheet holds results from this add-in, not data.",
      "Click a cell in your data first. To study these rows, copy them to a new sheet.",
    );
  }

  /** After the analyst has mended a cell. */
  async readAgain(): Promise<void> {
    const { data, draft } = this.store.get();
    if (!data) return;
    await this.tasks.run("Reading your data", async (control) =>
      this.read(await relocated(this.workbook, data.source), () => draft, data.includesHidden, control),
    );
    if (this.store.get().step !== "Report") void this.live.update();
  }

  async openSaved({ source, request, columns, includesHidden }: SavedModel): Promise<void> {
    await this.tasks.run("Opening the model", async (control) => {
      const choices = (profile?: TableProfile) => draftOf(completed(request, profile), columns, profile);
      await this.read(await relocated(this.workbook, source), choices, includesHidden, control);
      this.goTo("Question");
    });
  }

  /** The workbook's tables, but for one, and for the sheets of saved reports. */
  async otherSources(except?: Source): Promise<Source[]> {
    const reports = reportSheets(await this.workbook.loadModels());
    const sources = await this.workbook.listSources();
    return sources.filter(({ sheetId, address }) => address !== except?.address && !reports.includes(sheetId));
  }

  edit(edit: Edit): void {
    const { draft, profile } = this.store.get();
    this.store.set({
      draft: advised(overruling(edit)(draft), profile?.value),
      written: undefined,
      failure: undefined,
      added: undefined,
    });
    if (this.store.get().step !== "Report") void this.live.update();
  }

  answer(options: Options): void {
    this.edit((draft) => ({ ...draft, options: mergeOptions(draft.options, options) }));
  }

  includeHidden(includesHidden: boolean): void {
    const { data } = this.store.get();
    this.store.set({ data: data && { ...data, includesHidden } });
    this.edit((draft) => draft);
  }

  startOver(): void {
    this.store.set({ draft: keepOnlyAnswers(this.store.get().draft), preview: undefined, written: undefined });
    this.goTo("Data");
  }

  goTo(step: Step): void {
    this.store.set({ page: "Wizard", step, failure: undefined, added: undefined });
    if (step !== "Report") void this.live.update();
  }

  show(page: PanePage): void {
    this.store.set({ page, failure: undefined, added: undefined });
  }

  /** Selects a cell of the data, or of another sheet. The pane's choices do not follow the selection. */
  async select(place: Place, sheetId = this.store.get().data?.source.sheetId): Promise<void> {
    if (sheetId === undefined) return;
    await this.workbook
      .select(sheetId, place)
      .catch((error) => this.store.set({ failure: { problem: problemOf(error) } }));
  }

  /** Choices carry over to a new selection on the same sheet, as far as it has the columns that they name. */
  private async open(source: Source, control: TaskControl): Promise<void> {
    const { data, draft } = this.store.get();
    const last = data?.source.sheetId === source.sheetId ? draft : EMPTY_DRAFT;
    const choices = (profile?: TableProfile): Draft => {
      const has = (name?: string) => profile !== undefined && findColumn(profile, name) !== undefined;
      const fits = !profile || [outcomeName(last), ...driverNames(last)].every(has);
      return keepAnswersAbout(has)(fits ? last : keepOnlyAnswers(last));
    };
    await this.read(source, choices, false, control);
    this.goTo("Data");
  }

  private read(
    source: Source,
    choices: (profile?: TableProfile) => Draft,
    includesHidden: boolean,
    { signal, stage }: TaskControl,
  ) {
    return this.live.open(source, choices, includesHidden, signal, stage("Reading your data", 0, 0.9));
  }
}
