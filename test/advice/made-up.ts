// Made-up tables in which `effect` is the truth, and the wizard's own way from a draft to a request.
import { requestOf } from "../../src/advice/choices/request";
import { followAdvice } from "../../src/advice/choices/suitable";
import { decide } from "../../src/advice/decisions";
import { decided, overruling } from "../../src/advice/draft/decided";
import { addDriver, EMPTY_DRAFT, inTurn, setOutcome, withKinds } from "../../src/advice/draft/draft";
import { findColumn, profileTable } from "../../src/advice/profile";
import { setQuestion } from "../../src/advice/questions";
import { paneTable } from "../report/support";
import { answering } from "../support/answering";
import { resultOf } from "../support/functions";
import { listOf, randomSource } from "../support/random";

export const gridOf = (rows: object[]) => [Object.keys(rows[0]), ...rows.map(Object.values)];

const dayOf = (year, month, day) => new Date(Date.UTC(year, month, day)).toISOString().slice(0, 10);

/** Each value keeps `share` of the last. */
function wandering(normal, count: number, share: number): number[] {
  let last = 0;
  return listOf(count, () => (last = share * last + normal()));
}

/** Visits and Budget each have the same habits, and nothing else in common. */
export function monthly(seed, { count = 48, share = 1, growth = 0, swing = 0, effect = 0, isNumbered = false }) {
  const { normal } = randomSource(seed);
  const draw = () =>
    wandering(normal, count, share).map((value, t) => 500 + value + growth * t + swing * Math.cos((t * Math.PI) / 6));
  const [budget, visits] = [draw(), draw()];
  return gridOf(
    listOf(count, (t) => ({
      Month: isNumbered ? t + 1 : dayOf(2019, t, 1),
      Budget: budget[t],
      Visits: visits[t] + effect * budget[t],
    })),
  );
}

/** Shops that share each week's luck, some of which get a change half way. Radio is the same for all. */
export function weekly(seed, { shops, treated = 1, weeks = 20, growth = 0, effect = 0 }) {
  const { normal } = randomSource(seed);
  const [luck, radio] = [0, 1].map(() => wandering(normal, weeks, 0.6));
  const rowsOf = (shop) => {
    const level = 500 + 20 * normal();
    return wandering(normal, weeks, 0.7).map((own, t) => ({
      Week: dayOf(2024, 0, 1 + 7 * t),
      Shop: `Shop ${shop + 1}`,
      Group: shop < treated ? "Trial" : "Control",
      Period: t < weeks / 2 ? "Before" : "After",
      Price: 20 + growth * t + normal(),
      Radio: 50 + radio[t],
      Visits: level + luck[t] + own + growth * t + (shop < treated && t >= weeks / 2 ? effect : 0),
    }));
  };
  return gridOf(listOf(shops, rowsOf).flat());
}

/** The formula and options of OLS.ADVISE, and its other rows as lines. */
export async function adviceOn(formula, grid, given = null) {
  const [[, advised], [, options], ...rows] = await resultOf("ADVISE", formula, grid, given);
  return { formula: advised, options, lines: rows.map((row) => row.join(": ")) };
}

export async function advisedP(formula, grid, tested): Promise<number> {
  const advice = await adviceOn(formula, grid);
  return (await resultOf("FTEST", advice.formula, grid, tested, advice.options))[1][3];
}

/** The wizard on a table. Each edit is made as the pane makes it, and the decisions are then worked out again. */
export class Sitting {
  table;
  private read;
  private own = EMPTY_DRAFT;

  constructor(
    private readonly grid,
    outcome: string,
    ...drivers: string[]
  ) {
    this.readCells();
    this.edit(setOutcome(outcome), ...drivers.map((name) => addDriver(this.column(name))));
  }

  get profile() {
    return withKinds(this.read, this.own.kinds);
  }

  get draft() {
    return decided(this.own);
  }

  get request() {
    return requestOf(this.draft, this.profile);
  }

  column = (name) => findColumn(this.profile, name);
  decision = (kind) => this.own.decisions.find((one) => one.kind === kind);

  /** Picks a question, and fills in its fields one at a time. */
  ask(question, answers = {}) {
    this.edit(setQuestion(question));
    for (const [label, value] of Object.entries<any>(answers)) this.edit(answering(this.profile, { [label]: value }));
    return this;
  }

  private readCells() {
    this.table = paneTable(this.grid, [], { empty: this.own.options.empty });
    this.read = profileTable(this.table);
  }

  edit(...edits) {
    const { empty } = this.own.options;
    this.own = followAdvice(this.profile)(overruling(inTurn(...edits))(this.own));
    if (this.own.options.empty !== empty) this.readCells();
    this.own = { ...this.own, decisions: decide(this.table, this.profile, { ...this.own, decisions: [] }) };
    return this;
  }
}
