// Random starts that suit the data in any units. A curve bends where the argument of exp() is about 1, where a sum is
// near 0, and where its summands are of one size, so each unknown is drawn to bring that about in some row.
import { evaluate } from "../../formula/evaluate";
import { type Call, columnsOf, type Expression, functionOf, isCall } from "../../formula/expression";
import { OPERATORS } from "../../formula/operators";
import type { Frame } from "../../formula/source";
import type { Uniforms } from "../../numeric/uniforms";
import { addMultiple, range, times } from "../../numeric/vectors";
import { type Anatomy, namesIn, operandsOf, type Values, withValues } from "./anatomy";
import { largestOf } from "./profile";

/** A size is drawn from this many times less than the one aimed at to as many times more. */
const SCATTER = 20;

const varies = (expression: Expression): boolean => columnsOf(expression).length > 0;

class Start {
  constructor(
    readonly values: Map<string, number>,
    private readonly frame: Frame,
    private readonly random: Uniforms,
  ) {}

  private isOpen = (expression: Expression): boolean => namesIn(expression).some((name) => !this.values.has(name));

  private valuesOf = (expression: Expression) => evaluate(withValues(expression, this.values), this.frame);

  private toss = (): boolean => this.random.uniform() < 0.5;

  private scattered = (size: number): number => size * SCATTER ** (2 * this.random.uniform() - 1);

  private signed = (size: number): number => (this.toss() ? size : -size);

  private inSomeRow = (values: Float64Array): number => values[Math.floor(this.random.uniform() * values.length)];

  /** How far they spread or, as often, how large they are in some row. */
  private sizeOf(values: Float64Array): number {
    const { min, max } = range(values);
    const sizes = [this.toss() ? (max - min) / 2 : Math.abs(this.inSomeRow(values)), largestOf(values)];
    return sizes.find((size) => size > 0 && size < Infinity) ?? 1;
  }

  /** Gives the expression's open unknowns values with which it lies about `size` away from `centre`. */
  draw(expression: Expression, size: number, centre = 0): void {
    if (!this.isOpen(expression)) return;
    if (!varies(expression)) this.aim(expression, centre + this.signed(this.scattered(size)));
    else if (expression.kind === "call") this.drawCall(expression, size);
    else if (expression.kind === "negate") this.draw(expression.operand, size, -centre);
    else if (expression.kind !== "arithmetic") return;
    else if (expression.operator === "^") this.drawPower(expression.left, expression.right, size);
    else if ("+-".includes(expression.operator)) this.drawSum(operandsOf(expression, "+-"), size, centre);
    else this.drawProduct(operandsOf(expression, "*/"), size, centre);
  }

  /** Makes an expression that reads no column equal to a value. */
  private aim(expression: Expression, value: number): void {
    if (!this.isOpen(expression)) return;
    const usable = Number.isFinite(value) ? value : this.scattered(1);
    if (expression.kind === "unknown") this.values.set(expression.name, usable);
    if (expression.kind === "negate") this.aim(expression.operand, -usable);
    if (expression.kind === "call") {
      const row = functionOf(expression);
      this.aim(expression.argument, (row.kind === "transformation" && row.inverse?.value(Math.abs(usable))) || usable);
      this.drawCall(expression, 1);
    }
    if (expression.kind !== "arithmetic") return;
    const operands = [expression.left, expression.right];
    const side = this.isOpen(operands[0]) ? 0 : 1;
    this.draw(operands[1 - side], "+-".includes(expression.operator) ? Math.abs(usable) : 1);
    const inverse = OPERATORS[expression.operator].inverses[side](this.valuesOf(operands[1 - side])[0]);
    this.aim(operands[side], inverse.value(expression.operator === "^" ? Math.abs(usable) : usable));
  }

  private drawSum(summands: [Expression, number][], size: number, centre: number): void {
    const total = () => {
      const values = new Float64Array(this.frame.rows.length);
      for (const [part, sign] of summands) if (!this.isOpen(part)) addMultiple(values, sign, this.valuesOf(part));
      return values;
    };
    const own = summands.every(([part]) => this.isOpen(part)) ? size : this.sizeOf(total());
    for (const [part] of summands.filter(([part]) => varies(part))) this.draw(part, own);
    for (const [part, sign] of summands.filter(([part]) => this.isOpen(part))) {
      const others = total();
      const here = this.inSomeRow(others);
      const { min, max } = range(others);
      const beyond = this.toss() ? min - this.scattered(max - min) : max + this.scattered(max - min);
      // The sum is at its centre in some row or beyond them all, or else this summand is like the others.
      const value = this.toss() ? centre - here : this.toss() ? centre - beyond : this.scattered(here || own);
      this.aim(part, sign * value);
    }
  }

  private drawProduct(factors: [Expression, number][], size: number, centre: number): void {
    const open = factors.filter(([part]) => this.isOpen(part));
    const last = open.find(([part]) => !varies(part)) ?? open.at(-1)!;
    const others = factors
      .filter((factor) => factor !== last)
      .map(([part, exponent]): Float64Array => {
        this.draw(part, 1);
        return this.valuesOf(part).map((value) => value ** exponent);
      });
    const wanted = centre === 0 || this.toss() ? size : Math.abs(centre);
    this.draw(last[0], (wanted / this.sizeOf(others.reduce((product, next) => times(product, next)))) ** last[1]);
  }

  private drawPower(base: Expression, exponent: Expression, size: number): void {
    if (!varies(base)) {
      this.draw(exponent, 1);
      return this.aim(base, Math.exp(this.signed(this.scattered(1)) / this.sizeOf(this.valuesOf(exponent))));
    }
    this.draw(base, this.isOpen(exponent) ? 1 : size ** (1 / this.valuesOf(exponent)[0]));
    this.draw(exponent, 1);
  }

  private drawCall(expression: Call, size: number): void {
    const { argument, unknown } = expression;
    const { isWave, keepsUnits, limits } = functionOf(expression);
    // A wave may turn anything from once in all to once in every few rows.
    const own = isWave ? this.frame.rows.length ** this.random.uniform() : keepsUnits ? size : 1;
    this.draw(argument, own, isCall(expression, "exp") ? Math.log(size) : 0);
    if (!unknown) return;
    const [lowest, highest] = limits!;
    const within = lowest + (highest - lowest) * this.random.uniform();
    this.aim(unknown, highest < Infinity ? within : this.scattered(this.sizeOf(this.valuesOf(argument))));
  }
}

/** Draws the inner unknowns that `kept` has no value for. */
export function drawStart(curve: Anatomy, frame: Frame, y: Float64Array, random: Uniforms, kept: Values): Float64Array {
  const start = new Start(new Map(kept), frame, random);
  for (const shape of curve.shapes.values()) start.draw(shape, 1);
  if (curve.rest) start.draw(curve.rest, largestOf(y));
  return Float64Array.from(curve.inner, ({ name, limits: [lowest, highest] }) => {
    const value = start.values.get(name)!;
    if (value >= lowest && value <= highest) return value;
    return highest < Infinity ? lowest + (highest - lowest) * random.uniform() : 2 * lowest - value;
  });
}
