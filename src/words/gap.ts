import type { Model } from "../core/model/model";
import { listed } from "../core/text";
import type { Analysis } from "../findings/analysis";
import type { Gap } from "../findings/gap";
import { effectClause } from "./driver";
import { pClause } from "./figures";
import { driverName } from "./moves";
import { OutcomeWords } from "./outcome";
import { RowNames } from "./row-names";

function adjustedSentence(model: Model, name: string, { group, test, others }: Gap): string {
  const { absorbed } = model.equation;
  const held = [...others.map((driver) => driverName(model, driver)), ...(absorbed ? [absorbed.name] : [])];
  const size = new OutcomeWords(model).opening(
    effectClause(model, group, held.length > 0 ? `, with ${listed(held, "and", 5)} held equal` : ""),
  );
  if (test.evidence === "untested") return size;
  return test.evidence === "clear"
    ? `${size} The evidence of a gap is clear (${pClause(test.p)}).`
    : `There is no clear evidence of a gap in ${new OutcomeWords(model).name} by ${name} (${pClause(test.p)}). ${size}`;
}

export function gapSentences({ model, request }: Analysis, name: string, gap: Gap | undefined): string[] {
  if (!gap) {
    return [
      `The gap by ${name} cannot be measured apart from the model's other variables. Add it as a driver, or leave out what it repeats.`,
    ];
  }
  const { raw, furthestBelow } = gap;
  const names = new RowNames(model, request.identifier);
  const rows = furthestBelow.map((row) => names.of(row));
  const below = `Furthest below the ${new OutcomeWords(model).name} that the model expects are ${listed(rows)}. "Unusual rows" has the figures.`;
  return [
    adjustedSentence(model, name, gap),
    ...(raw ? [`With nothing held equal, ${effectClause(raw.model, raw.group)}`] : []),
    ...(rows.length > 0 ? [below] : []),
  ];
}
