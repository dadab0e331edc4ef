import { InterceptorEffectEnum, type Injector } from "@univerjs/presets";
import { INTERCEPTOR_POINT, InterceptCellContentPriority, SheetInterceptorService } from "@univerjs/preset-sheets-core";

/** In pixels, for Calibri 11. */
const DIGIT_WIDTH = 7.5;
/** Univer keeps room for one more digit. */
const PADDING = 4 + DIGIT_WIDTH;
const MOST_DIGITS = 10;

/** The number with as many digits as the characters allow; itself if no rounding makes it fit. */
function rounded(value: number, characters: number): number {
  for (let digits = MOST_DIGITS; digits > 0; digits--) {
    const shown = Number(value.toPrecision(digits));
    if (String(shown).length <= characters) return shown;
  }
  return value;
}

/** Excel shows an unformatted number rounded to fit its column, where Univer would turn to scientific notation. */
export function roundToFit(injector: Injector): void {
  injector.get(SheetInterceptorService).intercept(INTERCEPTOR_POINT.CELL_CONTENT, {
    effect: InterceptorEffectEnum.Value,
    displayOnly: true,
    priority: InterceptCellContentPriority.NUMFMT + 1,
    handler(cell, { workbook, worksheet, col }, next) {
      const isFraction = typeof cell?.v === "number" && !Number.isInteger(cell.v);
      if (!isFraction || workbook.getStyles().getStyleByCell(cell)?.n) return next(cell);
      return next({ ...cell, v: rounded(cell.v as number, (worksheet.getColumnWidth(col) - PADDING) / DIGIT_WIDTH) });
    },
  });
}
