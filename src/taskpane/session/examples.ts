import { examplePlan, type FunctionHelp } from "../../help";
import { emptyPlan } from "../../plan/empty-plan";
import { STYLES } from "../../sheet/layout/theme";
import type { SheetPlan } from "../../plan/plan";
import type { SampleTable } from "../../samples/sample";
import type { Session } from "./session";

const COLUMN_WIDTH = 84;

function samplePlan(sample: SampleTable): SheetPlan {
  const cells = sample.rows();
  const formats = sample.numberFormats.map((numberFormat, column) => ({
    area: { row: 1, column, rows: cells.length - 1, columns: 1 },
    style: { numberFormat },
  }));
  return {
    ...emptyPlan(`${sample.name} (made up)`),
    blocks: [{ row: 0, column: 0, cells }],
    styles: [{ area: { row: 0, column: 0, rows: 1, columns: formats.length }, style: STYLES.header }, ...formats],
    columnWidths: formats.map(() => COLUMN_WIDTH),
    frozenRows: 1,
  };
}

/** Puts the sample on a new sheet, which leaves its first cell selected, and starts on it. */
export function trySample(session: Session, sample: SampleTable): Promise<void> {
  const { workbook } = session;
  return session.useSource(async () => {
    await workbook.writeSheets([samplePlan(sample)]);
    return workbook.findSource();
  });
}

export async function insertExample({ tasks, workbook, store }: Session, help: FunctionHelp): Promise<void> {
  await tasks.run("Adding the example", async ({ signal }) => {
    store.set({ added: await workbook.writeSheets([examplePlan(help)], { signal }) });
  });
}
