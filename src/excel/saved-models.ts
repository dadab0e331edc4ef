import type { StoredModel } from "../workbook/workbook";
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

export const hasRoom = (model: StoredModel, stored: StoredModel[]): boolean =>
  JSON.stringify([model, ...stored.filter(({ id }) => id !== model.id)]).length <= MOST_CHARACTERS;

/** Stores the model under `id`, or removes it if there is no text. */
export function putModel({ settings }: Excel.Workbook, id: string, text: string | undefined): void {
  if (text === undefined) settings.getItemOrNullObject(KEY_PREFIX + id).delete();
  else settings.add(KEY_PREFIX + id, text);
}

/** Also removes the anchors that the model named and no other does. */
export async function deleteModel(id: string): Promise<void> {
  const { models, names } = await exchange((workbook) => {
    const [models, names] = [askModels(workbook), workbook.names.load("items/name")];
    return () => ({ models: models(), names: names.items.map(({ name }) => name) });
  });
  const anchors = models.find((model) => model.id === id)?.text.match(new RegExp(`${ANCHOR_PREFIX}\\w+`, "g")) ?? [];
  const isShared = (anchor: string) => models.some((model) => model.id !== id && model.text.includes(anchor));
  const isOwn = (name: string) => anchors.some((anchor) => name.startsWith(anchor) && !isShared(anchor));
  await exchange((workbook) => {
    putModel(workbook, id, undefined);
    for (const name of names.filter(isOwn)) workbook.names.getItemOrNullObject(name).delete();
    return () => undefined;
  });
}
