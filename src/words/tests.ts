import type { OwnTest } from "../advice/request";
import { listed } from "../core/text";

/** What a test asks, and what each verdict on it means. */
export interface TestWords {
  question: string;
  clear: string;
  none: string;
}

export const addsAnything = (question: string): TestWords => ({
  question,
  clear: "Yes, clearly",
  none: "No clear evidence",
});

const evidenceThat = (question: string, claim: string): TestWords => ({
  question,
  clear: `Clear evidence that ${claim}`,
  none: `No clear evidence that ${claim}`,
});

export function ownTestWords(own: OwnTest): TestWords {
  switch (own.kind) {
    case "joint":
      return evidenceThat(`Do ${listed(own.variables)} add anything together?`, "they do");
    case "equal":
      return evidenceThat(`Do ${listed(own.terms)} have the same coefficient?`, "they differ");
    case "groups":
      return evidenceThat(`Does one model fit every ${own.variable}? (Chow test)`, "the groups differ");
    case "evenlySpaced":
      return evidenceThat(`Is each step of ${own.variable} worth the same?`, "the steps differ");
  }
}
