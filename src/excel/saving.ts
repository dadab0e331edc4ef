import type { Source, StoredModel } from "../workbook/workbook";
import { addAnchor, askAnchor, removeAnchor } from "./anchors";
import { askModels, hasRoom, putModel } from "./saved-models";
import type { WorkbookEdit } from "./transaction";

/** Saves a model. `revert` takes back as much of that as took place. */
export interface Saving {
  apply: WorkbookEdit;
  revert: WorkbookEdit;
}

/** Asks what is saved now. The answer tells how to save a model of the source, unless there is no room for it. */
export function askSaving(workbook: Excel.Workbook, { anchor, areas, sheetId }: Source) {
  const name = "name" in anchor ? anchor.name : undefined;
  const models = askModels(workbook);
  const anchored = name === undefined ? () => [] : askAnchor(workbook, name, areas.length);
  const moveAnchor = (later: Excel.Workbook, to: Source["areas"]) => {
    if (name === undefined) return;
    removeAnchor(later, name, areas.length);
    addAnchor(later, name, sheetId, to);
  };
  return () =>
    (model: StoredModel): Saving | undefined => {
      if (!hasRoom(model, models())) return undefined;
      const [earlier, earlierAreas] = [models().find(({ id }) => id === model.id), anchored().map(({ area }) => area)];
      return {
        apply(later) {
          moveAnchor(later, areas);
          putModel(later, model.id, model.text);
        },
        revert(later) {
          moveAnchor(later, earlierAreas);
          putModel(later, model.id, earlier?.text);
        },
      };
    };
}
