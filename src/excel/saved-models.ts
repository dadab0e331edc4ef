import { refuse } from "../core/refusal";
import type { Source, StoredModel } from "../workbook/workbook";
import { qualified } from "../plan/address";
import { exchange } from "./exchange";
import { ANCHOR_PREFIX } from "./sources";

/** Each model is a setting of its own, so that a damaged one harms no other and co-authors do not overwrite each other. */
const KEY_PREFIX = "model:";

/** Settings have been seen to fail from about 1 MB. */
const MOST_CHARACTERS = 800_000;

export function askModels({ settings }: Excel.Workbook): () => StoredModel[] {
  settings.load("items/key, items/value");
  return () =>
    settings.items
      .filter(({ key }) => key.startsWith(KEY_PREFIX))
      .map(({ key, value }) => ({
        id: key.slice(KEY_PREFIX.length),
        text: typeof value === "string" ? value : JSON.stringify(value),
      }));
}

export const loadModels = (): Promise<StoredModel[]> => exchange(askModels);

export function checkRoom(model: StoredModel, stored: StoredModel[]): void {
  const all = [model, ...stored.filter(({ id }) => id !== model.id)];
  if (JSON.stringify(all).length <= MOST_CHARACTERS) return;
  refuse(
    "too-many-models",
    "This workbook has no room for another saved model.",
    "Delete some that you no longer need.",
  );
}

/** Stores the model under `id`, or removes it if there is no text. */
export function putModel({ settings }: Excel.Workbook, id: string, text: string | undefined): void {
  if (text === undefined) settings.getItemOrNullObject(KEY_PREFIX + id).delete();
  else settings.add(KEY_PREFIX + id, text);
}

export const anchorFormula = (source: Source, sheetName: string): string =>
  `=${source.areas.map((area) => qualified(sheetName, area, "$")).join(",")}`;

/** A hidden name, which Excel keeps on the cells as they move. */
export function addAnchor({ names }: Excel.Workbook, name: string, formula: string): void {
  names.add(name, formula).visible = false;
}

export const removeAnchor = ({ names }: Excel.Workbook, name: string): void => names.getItemOrNullObject(name).delete();

/** Also removes the anchors that the model named and no other does. */
export async function deleteModel(id: string): Promise<void> {
  const models = await loadModels();
  const anchors = models.find((model) => model.id === id)?.text.match(new RegExp(`${ANCHOR_PREFIX}\\w+`, "g")) ?? [];
  const isShared = (anchor: string) => models.some((model) => model.id !== id && model.text.includes(anchor));
  await exchange((workbook) => {
    putModel(workbook, id, undefined);
    for (const anchor of new Set(anchors)) if (!isShared(anchor)) removeAnchor(workbook, anchor);
    return () => undefined;
  });
}
