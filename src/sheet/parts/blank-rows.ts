import { hasClasses } from "../../core/model/traits";
import { counted } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import { confidenceText } from "../../words/figures";
import { intervalNote } from "../../words/forecast";
import { RowNames } from "../../words/row-names";
import type { ReportContext } from "../context";
import { figure, headings, remark, styled, text } from "../layout/cells";
import { outcomeFormat } from "../layout/number-formats";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { rowLink } from "./unusual";

/** More forecasts than this are left to the sheet by row. */
const MOST_FORECASTS = 24;

/** What the report's own model gives for the rows that were left blank after the last date. */
export function rowsLeftBlank(page: Page, analysis: Analysis, context: ReportContext): void {
  const { model, request } = analysis;
  const level = confidenceText(model);
  const blank = analysis.blankRows();
  const { outcomes, reasonAt } = analysis.ownPredictions();
  const shown = hasClasses(model)
    ? outcomes.slice(0, 6).map(({ label, estimate }) => ({ label, values: estimate }))
    : [
        { label: "Forecast", values: outcomes[0].estimate },
        { label: `Lower ${level}`, values: outcomes[0].lower },
        { label: `Upper ${level}`, values: outcomes[0].upper },
      ];
  const columns = shown.flatMap(({ label, values }) => (values ? [{ label, values }] : []));
  const names = new RowNames(model, request.identifier);
  const listed = blank.length > MOST_FORECASTS ? blank.subarray(0, MOST_FORECASTS / 2) : blank;
  const body = Array.from(listed, (row) => {
    const cells = columns.map(({ values }) => figure(values[row], outcomeFormat(analysis)));
    const isLacking = columns.some(({ values }) => Number.isNaN(values[row]));
    return [
      text(names.of(row)),
      rowLink(model, row, context),
      ...cells.with(0, styled(cells[0], { bold: !hasClasses(model) })),
      ...(isLacking ? [remark(reasonAt(row), STYLES.muted)] : []),
    ];
  });
  page.table(
    headings(names.columns.join(", ") || "Row", "Sheet row", ...columns.map(({ label }) => label), remark("")),
    body,
  );
  page.note(
    hasClasses(model) ? "Each column is the chance of one category." : intervalNote(model),
    "The forecasts take the drivers in these rows as known, and assume that the past pattern holds.",
    blank.length > MOST_FORECASTS &&
      `Shows the first ${listed.length} of ${counted(blank.length, "row")}; a sheet with every row can be added.`,
  );
}
