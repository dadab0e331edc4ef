import { LIMITS } from "../limits";
import { BRACKETED, bracketed, unquoted } from "../options/quoting";
import { refuse } from "../refusal";
import { fold, quote } from "../text";

interface Token {
  kind: "word" | "bracketed" | "number" | "symbol" | "end";
  /** Without its brackets. */
  text: string;
  at: number;
}

const NAME_CHARACTER = String.raw`[\p{L}\p{M}\p{N}_.]`;
const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?(?!${NAME_CHARACTER})`;
const TOKEN = new RegExp(`(${BRACKETED.source})|(${NUMBER})|(${NAME_CHARACTER}+)|\\S`, "gu");
const QUOTED_NAME = /^['"`‘“]([^'"`’”]+)['"`’”]/;
const SYMBOLS: Record<string, string | undefined> = { "−": "-", "–": "-", "×": ":" };

function tokenOf(match: RegExpExecArray): Token {
  const [text, inBrackets, number, word] = match;
  const at = match.index;
  if (inBrackets) return { kind: "bracketed", text: unquoted(text), at };
  if (number) return { kind: "number", text, at };
  return word && word !== "." ? { kind: "word", text, at } : { kind: "symbol", text: SYMBOLS[text] ?? text, at };
}

/** A cursor over the tokens of a formula or a hypothesis. */
export class Tokens {
  private readonly tokens: Token[];
  private position = 0;
  private depth = 0;

  constructor(
    private readonly source: string,
    private readonly subject: string,
  ) {
    this.tokens = [...Array.from(source.matchAll(TOKEN), tokenOf), { kind: "end", text: "", at: source.length }];
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.position + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    this.position++;
    return token;
  }

  isSymbol(symbols: string, ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === "symbol" && symbols.includes(text);
  }

  /** Takes the next token if it is one of these symbols. */
  accept(symbols: string): string | undefined {
    return this.isSymbol(symbols) ? this.next().text : undefined;
  }

  /** Takes the next token if it is this word and, where one is named, that symbol after it. */
  acceptWord(word: string, symbol?: string): boolean {
    const { kind, text } = this.peek();
    const isNext = kind === "word" && fold(text) === word && (!symbol || this.isSymbol(symbol, 1));
    if (isNext) this.position += symbol ? 2 : 1;
    return isNext;
  }

  /** Whether the symbol is still to come. */
  holds(symbol: string): boolean {
    return this.tokens.slice(this.position).some(({ kind, text }) => kind === "symbol" && text === symbol);
  }

  expect(symbol: string, cure: string): void {
    if (!this.accept(symbol)) this.reject(cure);
  }

  /** Reads what stands inside something else. */
  nested<T>(read: () => T): T {
    if (++this.depth > LIMITS.formulaDepth) {
      refuse("limit", `The ${this.subject} is nested more than ${LIMITS.formulaDepth} deep.`, "Simplify it.");
    }
    const result = read();
    this.depth--;
    return result;
  }

  /** Reads up to the parenthesis that closes the one just taken. */
  enclosed<T>(read: () => T): T {
    const result = this.nested(read);
    if (!this.accept(")")) this.rejectLeftover("Close the parenthesis.");
    return result;
  }

  expectEnd(cure: string): void {
    if (this.peek().kind !== "end") this.rejectLeftover(cure);
  }

  private rejectLeftover(cure: string): never {
    const isMoreOfName = ["word", "number"].includes(this.peek().kind) || this.isSymbol("%$€£#&'\"?@");
    return this.reject(
      isMoreOfName ? `${cure} A name with spaces or symbols goes in brackets, as in [Ad spend].` : cure,
    );
  }

  reject(cure: string): never {
    const { kind, at } = this.peek();
    const cause =
      kind === "end"
        ? `The ${this.subject} ${quote(this.source)} ends too soon.`
        : `The ${this.subject} cannot be read from ${quote(this.source.slice(at))} on.`;
    const quoted = QUOTED_NAME.exec(this.source.slice(at));
    if (quoted) refuse("syntax", cause, `A name goes in brackets, not in quotes: write ${bracketed(quoted[1])}.`);
    return refuse("syntax", cause, this.isSymbol("[") ? "Close the bracket with ]." : cure);
  }
}
