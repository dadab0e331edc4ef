// One verdict for each driver. Every sentence, row and bar about a driver is judged under it, so that none can disagree.
import { type Goal, type ReportRequest, rolloutOf } from "../advice/request";
import { isEndogenous } from "../core/design/formula-for";
import type { Term } from "../core/formula/coding";
import { columnsOf, labelOf, withoutCat } from "../core/formula/expression";
import type { Model } from "../core/model/model";
import { standardDeviation } from "../core/numeric/vectors";
import { fold } from "../core/text";
import { exists, type Value } from "../core/value";
import { type CoefficientRow, coefficientTable } from "../tables/coefficients";
import { passesHolm } from "../tables/holm";
import { jointP } from "../tables/joint-test";
import { type Mover, moverP, moversOf } from "../tables/movers";
import { type Overlap, overlapTable, REPEAT_VIF } from "../tables/overlap";
import { overallTest, testsAbsorbedGroups } from "../tables/tests";
import { alphaOf, type Evidence, evidenceOf, type Judged, judged, type Significance, significanceOf } from "./evidence";
import { doubtfulChannels } from "./spending";

export interface JudgedMover extends Mover {
  /** That it has no part in the model. */
  p?: number;
  evidence: Evidence;
  /** The question is about it, so it was not picked from among many. */
  isAsked: boolean;
}

/** Drivers that overlap too much for each to be judged by itself, and that together are clear. */
export interface Together {
  members: JudgedMover[];
  p: number;
}

/** Drivers that meet in an interaction, tested over all the terms that they share. */
export interface Crossing {
  members: JudgedMover[];
  terms: Term[];
  test: { p?: number; evidence: Exclude<Evidence, "together"> };
}

export interface Verdicts {
  /** That none of the listed terms matters. */
  overall: Significance;
  movers: JudgedMover[];
  overlaps: Overlap<JudgedMover>[];
  together: Together[];
  crossings: Crossing[];
  coefficients: Judged<CoefficientRow>[];
}

/** With the overall test against them, single drivers must be this many times clearer. */
const BAR_WITHOUT_OVERALL = 5;
/** In an exact fit, a driver with less than this share of the outcome's spread has no part in it. */
const ROUND_OFF = 1e-10;
/** From what VIF a driver that is unclear by itself is judged with a partner that is unclear too, or with any. */
export const SHARED_VIF = { unclear: 2, any: 10 };

export const readsAny = ({ expression }: Mover, columns: string[]): boolean =>
  columnsOf(expression).some((name) => columns.map(fold).includes(fold(name)));

/** The columns that a question is about. */
export const askedColumns = (goal: Goal): string[] =>
  ["group" in goal && goal.group, "period" in goal && goal.period].filter((name) => typeof name === "string");

/**
 * Verdicts on the rows that tell of one finding. None is clearer than the finding, and a clear one is not denied by all.
 * @param arePartial They are terms of a curve or an interaction, which say little one by one.
 */
export function judgedUnder<Row extends { p?: Value }>(
  model: Model,
  { evidence }: { evidence: Evidence },
  rows: Row[],
  arePartial = false,
): Judged<Row>[] {
  const own = rows.map(({ p }) => evidenceOf(model, p));
  const isWhole = evidence === "clear" && (arePartial || !own.includes("clear"));
  const verdictOn = (alone: Evidence): Evidence => {
    if (alone === "untested") return alone;
    if (evidence === "together" || (isWhole && alone === "none")) return "together";
    return alone === "clear" && evidence !== "clear" ? "weak" : alone;
  };
  return rows.map((row, at) => ({ ...row, evidence: verdictOn(own[at]) }));
}

function isRoundOff({ fit, equation }: Model, { terms }: Mover): boolean {
  const least = ROUND_OFF * standardDeviation(equation.y);
  return equation.described.every(
    ({ term }, j) =>
      !term || !terms.includes(term) || Math.abs(fit.parameters[j]) * standardDeviation(equation.columns[j]) < least,
  );
}

/** By Holm's rule, so that noise among many drivers does not become a finding. */
function judgedSingly(
  model: Model,
  movers: Mover[],
  asked: string[],
  overall: Significance,
  rows: CoefficientRow[],
): JudgedMover[] {
  const tested = movers.map((mover) => ({ ...mover, p: moverP(model, mover, rows) }));
  const isOverallAgainst = tested.length > 1 && overall.evidence === "none";
  const passes = passesHolm(
    tested.flatMap(({ p }) => p ?? []),
    alphaOf(model) / (isOverallAgainst ? BAR_WITHOUT_OVERALL : 1),
  );
  return tested.map((mover) => {
    const isAsked = readsAny(mover, asked) || isEndogenous(mover.expression, model.table, model.settings.endogenous);
    const alone = model.fit.isExact && isRoundOff(model, mover) ? "none" : evidenceOf(model, mover.p);
    return { ...mover, isAsked, evidence: alone === "clear" && !isAsked && !passes(mover.p!) ? "weak" : alone };
  });
}

/** Each of two overlapping drivers can stand in for the other, so that tests of one at a time would dismiss both. */
function judgeTogether(model: Model, overlaps: Overlap<JudgedMover>[], count: number): Together[] {
  const doubtful = overlaps.filter(
    ({ mover, vif }) => !mover.isAsked && (mover.evidence !== "clear" || vif >= REPEAT_VIF),
  );
  const isDoubtful = (mover: JudgedMover) => doubtful.some((one) => one.mover === mover);
  let groups: JudgedMover[][] = [];
  for (const { mover, vif, partners } of doubtful.filter((one) => one.vif >= SHARED_VIF.unclear)) {
    const linked = [mover, ...partners().filter((other) => vif >= SHARED_VIF.any || isDoubtful(other))];
    const joined = groups.filter((group) => group.some((member) => linked.includes(member)));
    groups = [...groups.filter((group) => !joined.includes(group)), [...new Set([...joined.flat(), ...linked])]];
  }
  return groups.flatMap((members) => {
    const p =
      members.length > 1
        ? jointP(
            model,
            members.flatMap(({ terms }) => terms),
          )
        : undefined;
    if (p === undefined || p * (count - members.length + 1) >= alphaOf(model)) return [];
    for (const member of members.filter(isDoubtful)) member.evidence = "together";
    return { members, p };
  });
}

function crossingsOf(model: Model, movers: JudgedMover[]): Crossing[] {
  const crossed = model.coding.terms.filter(({ factors }) => factors.length > 1);
  const membersOf = (term: Term) => movers.filter(({ terms }) => terms.includes(term));
  const sets = new Map(crossed.map(membersOf).map((set) => [set.map((one) => movers.indexOf(one)).join(), set]));
  return [...sets.values()].map((members) => {
    const terms = crossed.filter((term) => members.every((member) => member.terms.includes(term)));
    const p = jointP(model, terms);
    const isInDoubt = members.some(({ evidence, isAsked }) => !isAsked && (evidence === "none" || evidence === "weak"));
    const alone = evidenceOf(model, p);
    return { members, terms, test: { p, evidence: alone === "clear" && isInDoubt ? "weak" : alone } };
  });
}

function judgedCoefficients(model: Model, rows: CoefficientRow[], movers: JudgedMover[], crossings: Crossing[]) {
  const parentOf = ({ column }: CoefficientRow) => {
    const members = movers.filter(({ terms }) => column?.term && terms.includes(column.term));
    const crossing = crossings.find(
      (one) => one.members.length === members.length && one.terms.includes(column!.term!),
    );
    // What the question asks of an interaction is each of its rows.
    return members.length > 1 && members.every(({ isAsked }) => isAsked) ? undefined : (crossing ?? members[0]);
  };
  const parents = rows.map(parentOf);
  const all = rows.map((row) => judged(model, row));
  for (const parent of new Set(parents.filter((one) => one !== undefined))) {
    const own = all.filter((_, at) => parents[at] === parent);
    const under = judgedUnder(model, "test" in parent ? parent.test : parent, own, parent.terms.length > 1);
    own.forEach((row, at) => (row.evidence = under[at].evidence));
  }
  return all;
}

export function verdictsOf(model: Model, { goal, tests, decisions = [] }: ReportRequest): Verdicts {
  const testedAlone = tests.flatMap((own) => (own.kind === "joint" && own.variables.length === 1 ? own.variables : []));
  const rows = coefficientTable(model);
  const ofAll = testsAbsorbedGroups(model) ? jointP(model, model.coding.terms) : overallTest(model).p;
  const overall = significanceOf(model, exists(ofAll) ? ofAll : undefined);
  // Like absorbed groups, the units and periods that the wizard holds equal are no findings.
  const held = [...decisions.map(({ holds }) => holds), rolloutOf(goal)?.time];
  const isHeld = ({ expression }: Mover) => held.includes(labelOf(withoutCat(expression)));
  const listed = moversOf(model).filter((mover) => !isHeld(mover));
  const movers = judgedSingly(model, listed, [...askedColumns(goal), ...testedAlone], overall, rows);
  const doubtful = doubtfulChannels(model, goal);
  for (const mover of movers) if (mover.evidence === "clear" && readsAny(mover, doubtful)) mover.evidence = "weak";
  const overlaps = overlapTable(model, movers);
  const together = judgeTogether(model, overlaps, movers.length);
  const crossings = crossingsOf(model, movers);
  const coefficients = judgedCoefficients(model, rows, movers, crossings);
  return { overall, movers, overlaps, together, crossings, coefficients };
}
