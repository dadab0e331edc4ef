import type { OwnTest } from "../advice/request";
import { listed } from "../core/text";

/** What one of the analyst's own tests asks, and what a small p is evidence of. */
export function ownTestWords(own: OwnTest): { question: string; claim: string } {
  switch (own.kind) {
    case "joint":
      return own.variables.length > 1
        ? { question: `Do ${listed(own.variables)} matter together?`, claim: "they do" }
        : { question: `Does ${own.variables[0]} matter?`, claim: "it does" };
    case "equal":
      return {
        question: `Is the effect of ${own.terms[0]} the same as that of ${own.terms[1]}?`,
        claim: "they differ",
      };
    case "groups":
      return { question: `Does the model differ by ${own.variable}?`, claim: "it does" };
    case "evenlySpaced":
      return { question: `Is each step of ${own.variable} worth the same?`, claim: "the steps differ" };
  }
}
