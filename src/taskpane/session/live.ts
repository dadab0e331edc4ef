import { decided } from "../../advice/draft/decided";
import { type Draft, withKinds, type WizardDecision } from "../../advice/draft/draft";
import { requestOf } from "../../advice/choices/request";
import { followAdvice } from "../../advice/choices/suitable";
import type { TableProfile } from "../../advice/profile";
import type { ReportRequest } from "../../advice/request";
import { refuse } from "../../core/refusal";
import { quote } from "../../core/text";
import type { Source, SourceLayout, Workbook } from "../../workbook/workbook";
import { Engine } from "../engine/engine";
import { readingOf, type TableReading } from "../engine/reading";
import { type Data, type State, withDateSystem } from "./state";
import type { Store } from "./store";
import { problemOf } from "./tasks";

export async function relocated(workbook: Workbook, source: Source): Promise<Source> {
  return (
    (await workbook.relocate(source)) ??
    refuse("source-gone", `The data that was at ${quote(source.address)} is gone.`, "Select a table and start again.")
  );
}

export const dataOf = (source: Source, layout: SourceLayout, includesHidden: boolean): Data => ({
  source,
  includesHidden,
  uses1904Dates: layout.uses1904Dates,
});

export const draftReading = (draft: Draft, data: Data) =>
  readingOf(withDateSystem(draft.options, data), data.includesHidden);

export function draftRequest(draft: Draft, data: Data, profile: TableProfile): ReportRequest | undefined {
  const request = requestOf(decided(draft), withKinds(profile, draft.kinds));
  return request && { ...request, options: withDateSystem(request.options, data) };
}

/** The draft, with the columns that were left to the advice judged by this profile. */
export const advised = (draft: Draft, profile: TableProfile | undefined): Draft =>
  profile ? followAdvice(withKinds(profile, draft.kinds))(draft) : draft;

/** All of a draft that the wizard's decisions depend on. */
const groundsOf = (draft: Draft, data: Data): Draft => ({
  ...draft,
  options: withDateSystem(draft.options, data),
  decisions: [],
  extras: {},
});

export const decisionsFor = (engine: Engine, draft: Draft, data: Data): Promise<WizardDecision[]> =>
  engine.call((dataset) => dataset.decisions(draftReading(draft, data), groundsOf(draft, data)));

/** One reading of the sheet, and what has been worked out from it. */
interface Snapshot {
  controller: AbortController;
  engine: Engine;
  isLoaded: boolean;
  isBusy: boolean;
  profileKey?: string;
  decisionsKey?: string;
  previewKey?: string;
}

/** Keeps the profile, the decisions and the preview in step with the draft. Changes made while it works are answered once, together. */
export class Live {
  private snapshot?: Snapshot;

  constructor(
    private readonly workbook: Workbook,
    private readonly store: Store<State>,
  ) {}

  /** Reads a source and profiles it. Nothing in the state changes unless both succeed. */
  async open(
    source: Source,
    choices: (profile?: TableProfile) => Draft,
    includesHidden: boolean,
    signal: AbortSignal,
    onProgress: (share: number) => void,
  ): Promise<void> {
    const snapshot = Object.assign(this.begin(), { isBusy: true });
    const stop = () => this.close();
    signal.addEventListener("abort", stop);
    const data = dataOf(source, await snapshot.engine.load("data", source, onProgress), includesHidden);
    const profileBy = (how: TableReading) => snapshot.engine.call((dataset) => dataset.profile(how));
    const first = draftReading(choices(), data);
    const glance = await profileBy(first);
    const chosen = choices(glance.value);
    const how = draftReading(chosen, data);
    const profile = JSON.stringify(how) === JSON.stringify(first) ? glance : await profileBy(how);
    const draft = advised(chosen, profile.value);
    signal.removeEventListener("abort", stop);
    Object.assign(snapshot, { isLoaded: true, isBusy: false, profileKey: JSON.stringify(how) });
    this.store.set({ data, profile, draft, preview: undefined, written: undefined });
  }

  /** Ends the worker and frees its memory. The next update reads the sheet again. */
  close(): void {
    this.snapshot?.controller.abort();
    this.snapshot = undefined;
    this.store.set({ isUpdating: false });
  }

  async update(): Promise<void> {
    if (!this.store.get().data) return;
    const snapshot = this.snapshot ?? this.begin();
    if (snapshot.isBusy) return;
    snapshot.isBusy = true;
    try {
      for (let work = this.nextWork(snapshot); work; work = this.nextWork(snapshot)) {
        this.store.set({ isUpdating: true });
        await work();
      }
      this.store.set({ isUpdating: false });
    } catch (error) {
      if (snapshot !== this.snapshot) return;
      this.close();
      this.store.set({ preview: { problem: problemOf(error) } });
    } finally {
      snapshot.isBusy = false;
    }
  }

  private begin(): Snapshot {
    this.close();
    const controller = new AbortController();
    const engine = new Engine(this.workbook, controller.signal);
    return (this.snapshot = { controller, engine, isLoaded: false, isBusy: false });
  }

  /** What is out of date first: the cells, the profile, the decisions or the preview. */
  private nextWork(snapshot: Snapshot): (() => Promise<void>) | undefined {
    const { data, draft } = this.store.get();
    if (!data) return undefined;
    if (!snapshot.isLoaded) return () => this.reload(snapshot, data);
    const how = draftReading(draft, data);
    if (snapshot.profileKey !== JSON.stringify(how)) {
      return async () => {
        const profile = await snapshot.engine.call((dataset) => dataset.profile(how));
        this.store.set({ profile, draft: advised(this.store.get().draft, profile.value) });
        snapshot.profileKey = JSON.stringify(how);
      };
    }
    const grounds = () => JSON.stringify([how, groundsOf(this.store.get().draft, data)]);
    if (snapshot.decisionsKey !== grounds()) {
      return async () => {
        const asked = grounds();
        const decisions = await decisionsFor(snapshot.engine, draft, data);
        if (asked !== grounds()) return;
        snapshot.decisionsKey = asked;
        this.store.set({ draft: { ...this.store.get().draft, decisions } });
      };
    }
    const question = this.question();
    const key = JSON.stringify(question);
    // Checks are worked out only while they are looked at, and a step at a time, so that no edit waits long for them.
    const { preview: shown, step } = this.store.get();
    const isCurrent = snapshot.previewKey === key;
    if (isCurrent && (step !== "Preview" || shown?.value?.isComplete !== false)) return undefined;
    return async () => {
      snapshot.previewKey = undefined;
      const preview =
        question &&
        (await snapshot.engine.call((dataset) => (isCurrent ? dataset.morePreview() : dataset.preview(...question))));
      if (key !== JSON.stringify(this.question())) return;
      snapshot.previewKey = key;
      this.store.set({ preview });
    };
  }

  private question() {
    const { data, draft, profile } = this.store.get();
    const request = data && profile?.value && draftRequest(draft, data, profile.value);
    return request && ([readingOf(request.options, data.includesHidden), request] as const);
  }

  private async reload(snapshot: Snapshot, old: Data): Promise<void> {
    const source = await relocated(this.workbook, old.source);
    const layout = await snapshot.engine.load("data", source);
    snapshot.isLoaded = true;
    this.store.set({ data: dataOf(source, layout, (this.store.get().data ?? old).includesHidden) });
  }
}
