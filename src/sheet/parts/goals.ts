// The figures behind the answer to "Did a change work?" and to "Forecast".
import { hasClasses } from "../../core/model/traits";
import { meanOf } from "../../core/numeric/summaries";
import { counted } from "../../core/text";
import type { Analysis } from "../../findings/analysis";
import { intervalNote } from "../../findings/forecast";
import { liftsOf } from "../../findings/lift";
import { languageOf } from "../../guides";
import { RowNames } from "../../words/row-names";
import { groupsOverTime, overTime } from "../charts/time";
import type { ReportContext } from "../context";
import { type Cell, figure, headings, pValue, remark, styled, text } from "../layout/cells";
import { percentFormat } from "../layout/number-formats";
import type { Page } from "../layout/page";
import { STYLES } from "../layout/theme";
import { rowLink } from "./unusual";

export function beforeAndAfter(page: Page, analysis: Analysis, goal: { group: string; period: string }): void {
  const { model, outcome } = analysis;
  const [lift] = liftsOf(model, goal);
  const { group, period } = lift;
  const amount = (value: number): Cell => figure(value, analysis.formatOfOutcome());
  const rows = group.labels.map((label, side) => {
    const [before, after] = [0, 1].map((when) =>
      meanOf(model.equation.y.length, (at) =>
        group.sideAt(at) === side && period.sideAt(at) === when ? analysis.actualAt(at) : NaN,
      ),
    );
    const share = before > 0 ? after / before - 1 : NaN;
    return [
      text(`${group.name}: ${label}`),
      amount(before),
      amount(after),
      amount(after - before),
      figure(share, percentFormat),
    ];
  });
  page.table(headings(`Average ${outcome.name}`, ...period.labels, "Change", "Change %"), rows);
  const change = !languageOf(model).index || outcome.toLog ? outcome.change(lift.size) : undefined;
  if (change) {
    const cell = (value = NaN): Cell =>
      outcome.toLog
        ? figure(value, percentFormat(value, change.like))
        : figure(value, outcome.units.format(change.like));
    const [lower, upper] = change.interval ?? [];
    page.gap();
    page.table(headings("By the model", "Lift", `Lower ${analysis.level}`, `Upper ${analysis.level}`, "p"), [
      [
        text(`${group.labels[1]} vs ${group.labels[0]}`),
        styled(cell(change.estimate), STYLES.subheading),
        cell(lower),
        cell(upper),
        pValue(lift.size.p),
      ],
    ]);
  }
  page.note(
    "The averages are plain ones. The model's lift holds its other variables equal, so it need not be their difference.",
  );
  if (model.scope.ordering.times && model.options.panel !== undefined)
    page.figures([groupsOverTime(page.workings, analysis, lift)]);
}

/** More forecasts than this are left to the sheet by row. */
export const MOST_FORECASTS = 24;

export function forecasts(page: Page, analysis: Analysis, context: ReportContext): void {
  const { model, request, level } = analysis;
  const blank = analysis.blankRows();
  if (blank.length === 0) return page.note("No row has a blank outcome, so there is nothing to forecast.");
  if (model.scope.ordering.times && !hasClasses(model)) {
    page.figures([overTime(page.workings, analysis)]);
    page.gap();
  }
  const { outcomes, reasonAt } = analysis.forecast().prediction;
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
    const cells = columns.map(({ values }) => figure(values[row], analysis.formatOfOutcome()));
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
    hasClasses(model) ? "Each column is the chance of one category." : intervalNote(analysis),
    "The forecasts take the drivers in these rows as known, and assume that the past pattern holds.",
    blank.length > MOST_FORECASTS &&
      `Shows the first ${listed.length} of ${counted(blank.length, "row")}; a sheet by row lists them all.`,
  );
}
