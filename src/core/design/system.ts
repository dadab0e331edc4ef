// How several equations share the rows and the options.
import { findLevel } from "../data/levels";
import { isBaseOf } from "../formula/coding";
import { columnsOf, currentColumnsOf, type Expression, type Formula, isCall, labelOf } from "../formula/expression";
import { formatTerm } from "../formula/format";
import { NOT_BLANK } from "../formula/functions";
import { evaluateLabels } from "../formula/labels";
import type { Options } from "../options/options";
import { attempt, Refusal, refuse } from "../refusal";
import { counted, fold, quote } from "../text";
import type { EquationPlan, PlanRequest } from "./design";
import { equationLabel, instrumentTerms, isEndogenous } from "./formula-for";
import { readOutcome } from "./outcome";

/** @param example How the model's equations are written. */
export function checkEquations({ formulas, needs }: PlanRequest, example: string, most = Infinity): void {
  if (formulas.length < 2 || formulas.length > most) {
    const cause = `${needs.title} takes two equations${most > 2 ? " or more" : ""}, but the formula has ${counted(formulas.length, "equation")}.`;
    refuse("several-equations", cause, `Join them with a semicolon, as in "${example}".`);
  }
  const labels = formulas.map(equationLabel);
  const repeated = labels.find((label, at) => labels.slice(0, at).map(fold).includes(fold(label)));
  if (repeated === undefined) return;
  const cure = 'Give each a name of its own, as in "Demand = Sold ~ Price + Income; Supply = Sold ~ Price + Cost".';
  refuse("equation-name", `Two equations are both called ${quote(repeated)}.`, cure);
}

/** Each equation's share of some entries. All get one that suits none, so that the first refuses it. */
const shareOf = <Entry>(
  entries: Entry[] | undefined,
  formula: Formula,
  all: Formula[],
  suits: (formula: Formula, entry: Entry) => boolean,
) => entries?.filter((entry) => suits(formula, entry) || !all.some((other) => suits(other, entry)));

/** @param yesOrNo The equations whose outcome `event=` may be about. */
function optionsOf(formula: Formula, { formulas, options, scope }: PlanRequest, yesOrNo = formulas): Options {
  const frame = { source: scope.source, rows: scope.mask.rows };
  const events = options.event === undefined || !yesOrNo.includes(formula) ? [] : [options.event];
  const hasLevel = ({ outcome }: Formula, level: string) =>
    findLevel(evaluateLabels(outcome, frame).levels, level) >= 0;
  return {
    ...options,
    event: shareOf(events, formula, yesOrNo, hasLevel)?.at(0),
    base: shareOf(options.base, formula, formulas, ({ terms }, base) =>
      terms.flat().some((factor) => isBaseOf(base, { label: labelOf(factor), variables: columnsOf(factor) })),
    ),
  };
}

/** Every equation on the rows that all can use. */
export function onCommonRows(request: PlanRequest): EquationPlan[] {
  const { formulas, needs, draw } = request;
  const sample = draw(formulas);
  return formulas.map((formula) => ({ formula, options: optionsOf(formula, request), needs, sample }));
}

/** As an entry of `endogenous=` or `instruments=`, where a column goes by its bare name. */
const asEntry = (term: Expression[]): string =>
  term.length === 1 && term[0].kind === "column" ? term[0].name : formatTerm(term);

/** The outcomes are endogenous too, and each equation's instruments include the others' exogenous terms. */
export function asSimultaneous(request: PlanRequest): EquationPlan[] {
  const { table, formulas, options } = request;
  const outcomes = formulas.map(({ outcome }) => {
    const read = currentColumnsOf(outcome);
    return read.length === 1 ? read[0] : asEntry([outcome]);
  });
  const named = options.endogenous?.filter((entry) => !outcomes.map(fold).includes(fold(entry))) ?? [];
  const covers = (entries: string[]) => (term: Expression[]) =>
    term.some((factor) => isEndogenous(factor, table, entries));
  const uses = ({ terms }: Formula, entry: string) => terms.some(covers([entry]));
  const isTangled = covers([...outcomes, ...named]);
  const given = instrumentTerms(table, options);
  const circular = given.find(isTangled);
  if (circular) {
    const cause = `${quote(asEntry(circular))} cannot be an instrument, since it comes from an outcome or is endogenous itself.`;
    refuse("option-instruments", cause, "Use a column that is settled outside the equations.");
  }
  const exogenous = [...formulas.flatMap(({ terms }) => terms), ...given].filter((term) => !isTangled(term));
  return onCommonRows(request).map((plan) => {
    const { formula } = plan;
    const endogenous = [
      ...new Set(outcomes.filter((outcome) => uses(formula, outcome))),
      ...shareOf(named, formula, formulas, uses)!,
    ];
    const own = formula.terms.map(asEntry);
    const others = [...new Set(exogenous.map(asEntry))].filter((entry) => !own.includes(entry));
    return { ...plan, options: { ...plan.options, endogenous, instruments: endogenous.length > 0 ? others : [] } };
  });
}

/** The second equation says in which rows the first one's outcome is seen. The other rows need nothing of the first. */
export function withSelection(request: PlanRequest): EquationPlan[] {
  const { table, scope, formulas, needs, draw } = request;
  const [main, selection] = formulas;
  const [ofMain, own] = formulas.map((formula) => optionsOf(formula, request, [selection]));
  const ofSelection = isCall(selection.outcome, "blank") ? { ...own, event: own.event ?? NOT_BLANK } : own;
  const yesOrNo = { ...needs, outcome: "binary" } as const;
  const all = scope.mask.copy();
  const candidates = draw([selection], all);
  const { rows } = candidates;
  const selecting = { formula: selection, options: ofSelection, needs: yesOrNo };
  // With no rows, the equation itself says what became of them.
  if (rows.length < 2) return [{ ...selecting, sample: candidates }];

  const frame = { source: scope.source, rows };
  const label = labelOf(selection.outcome);
  const { value: read, problem } = attempt(() => readOutcome(table, selection.outcome, frame, yesOrNo, ofSelection));
  if (problem && problem.code !== "outcome-kind") throw new Refusal(problem);
  if (!read?.outcome.isBinary) {
    const cause = `The second equation says who is seen, but its outcome ${quote(label)} is not a yes or no.`;
    refuse(
      "outcome-kind",
      cause,
      "Write the amount's equation first. Where it is seen wherever it is not blank, begin the second with blank(Spend).",
    );
  }
  const { y, outcome } = read;
  const unseen = new Set(rows.filter((_, at) => y[at] === 0));
  const seen = all.copy();
  const isBlank = isCall(selection.outcome, "blank");
  const reason = isBlank ? `${labelOf(main.outcome)} is blank` : `${label} is ${outcome.levels![0]}`;
  const why = { columns: columnsOf(selection.outcome), reason };
  seen.leaveOut({ kind: "notChosen", ...why }, (row) => unseen.has(row));
  const before = seen.leftOut.length;
  const sample = draw([main], seen);
  for (const group of seen.leftOut.slice(before)) {
    const lost = new Set(group.rows);
    all.leaveOut(group, (row) => lost.has(row));
  }
  return [
    { formula: main, options: ofMain, needs, sample },
    { ...selecting, sample: seen.leftOut.length > before ? draw([selection], all) : candidates },
  ];
}
