// Reads `2*a + [Region: West] - 1`: a weighted sum of coefficients and a constant.
import { Tokens } from "../formula/tokens";
import type { Coefficient } from "../model/coefficients";
import type { System } from "../model/model";
import { addMultiple } from "../numeric/vectors";
import { bracketed, unquoted } from "../options/quoting";
import { refuse } from "../refusal";
import { fold, quote } from "../text";
import { exists, type Missing } from "../value";
import { coefficientNamed, lookUpCoefficient } from "./terms";

interface LinearForm {
  weights: Map<Coefficient, number>;
  constant: number;
}

const CURE = "Write a sum of terms and numbers, as in 2*Price + [Region: West].";
const AGREEMENT = 1e-7;

const single = (coefficient: Coefficient): LinearForm => ({ weights: new Map([[coefficient, 1]]), constant: 0 });
const constant = (value: number): LinearForm => ({ weights: new Map(), constant: value });

export function plusMultiple(a: LinearForm, factor: number, b: LinearForm): LinearForm {
  const weights = new Map(a.weights);
  for (const [coefficient, weight] of b.weights)
    weights.set(coefficient, (weights.get(coefficient) ?? 0) + factor * weight);
  return { weights, constant: a.constant + factor * b.constant };
}

const multiple = (factor: number, form: LinearForm): LinearForm => plusMultiple(constant(0), factor, form);

class FormParser {
  constructor(
    private readonly tokens: Tokens,
    private readonly model: System,
  ) {}

  sum(): LinearForm {
    let form = constant(0);
    for (let sign: string | undefined = this.tokens.accept("+-") ?? "+"; sign; sign = this.tokens.accept("+-")) {
      form = plusMultiple(form, sign === "+" ? 1 : -1, this.product());
    }
    return form;
  }

  private product(): LinearForm {
    let form = this.operand();
    for (let operator = this.tokens.accept("*/"); operator; operator = this.tokens.accept("*/")) {
      const right = this.operand();
      if (right.weights.size === 0) form = multiple(operator === "*" ? right.constant : 1 / right.constant, form);
      else if (operator === "*" && form.weights.size === 0) form = multiple(form.constant, right);
      else
        refuse(
          "syntax",
          "Terms can be added and scaled, but not multiplied or divided by one another.",
          "Put an interaction in brackets, as in [Price*Promo].",
        );
    }
    return form;
  }

  private operand(): LinearForm {
    const { tokens } = this;
    if (tokens.accept("(")) return tokens.enclosed(() => this.sum());
    if (tokens.accept("-"))
      return multiple(
        -1,
        tokens.nested(() => this.operand()),
      );
    const { kind } = tokens.peek();
    if (kind === "number") return constant(Number(tokens.next().text));
    if (kind !== "word" && kind !== "bracketed") tokens.reject(CURE);
    return single(coefficientNamed(this.model, this.name()));
  }

  /** A name with the arguments, power, level or other factors that follow it. An equation's takes in the term after its `/`. */
  private name(): string {
    const { tokens } = this;
    let name = "";
    let depth = 0;
    let wantsMore = true;
    const isLabel = () => this.model.fit.indices.some(({ label }) => label && fold(label) === fold(unquoted(name)));
    const joins = () => tokens.isSymbol("(^:") || (tokens.isSymbol("/") && isLabel());
    while (tokens.peek().kind !== "end" && (wantsMore || depth > 0 || joins())) {
      if (tokens.isSymbol("(")) depth++;
      if (tokens.isSymbol(")")) depth--;
      wantsMore = tokens.isSymbol("^:/");
      const { kind, text } = tokens.next();
      name += kind === "bracketed" ? bracketed(text) : text;
    }
    return name;
  }
}

export function readLinearForm(model: System, text: string): LinearForm {
  const tokens = new Tokens(text, "expression");
  const whole =
    tokens.peek().kind === "number" && tokens.peek(1).kind === "end" ? undefined : lookUpCoefficient(model, text);
  if (whole) return single(whole);
  const form = new FormParser(tokens, model).sum();
  tokens.expectEnd(CURE);
  if (![form.constant, ...form.weights.values()].every((value) => Math.abs(value) < 1e70)) {
    refuse("syntax", `${quote(text.trim())} divides by 0, or holds too large a number.`, CURE);
  }
  return form;
}

/** Why the data do not determine the form, if it rests on a dropped term and they do not. */
export function whyUndetermined({ coefficients }: System, { weights }: LinearForm): Missing | undefined {
  for (const [{ alias, estimate }, weight] of weights) {
    if (!alias || weight === 0 || exists(estimate)) continue;
    const implied = [...alias].map(([index, share]) => share * (weights.get(coefficients[index]) ?? 0));
    const gap = implied.reduce((left, part) => left - part, weight);
    if (Math.abs(gap) > AGREEMENT * Math.abs(weight)) return estimate;
  }
  return undefined;
}

export function gradientOf({ fit }: System, { weights }: LinearForm): Float64Array {
  const total = new Float64Array(fit.parameters.length);
  for (const [{ gradient }, weight] of weights) addMultiple(total, weight, gradient);
  return total;
}

export const valueOf = ({ weights, constant }: LinearForm): number =>
  [...weights].reduce((total, [{ estimate }, weight]) => total + (exists(estimate) ? weight * estimate : 0), constant);
