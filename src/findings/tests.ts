import type { OwnTest } from "../advice/request";
import { spelling } from "../core/design/formula-for";
import type { Test } from "../core/inference/wald";
import type { Model } from "../core/model/model";
import { bracketed } from "../core/options/quoting";
import { type Attempt, attempt } from "../core/refusal";
import { chowTest } from "../tables/chow";
import { evenSpacing } from "../tables/even-spacing";
import { hypothesisTest, overallTest, termTests } from "../tables/tests";
import type { Analysis } from "./analysis";
import { type Judged, judged } from "./evidence";

function ownTest(model: Model, own: OwnTest): Test {
  switch (own.kind) {
    case "joint":
      return hypothesisTest(model, own.variables.map(bracketed).join("; "));
    case "equal":
      return hypothesisTest(model, own.terms.map(bracketed).join(" = "));
    case "groups":
      return chowTest(model, own.variable);
    case "evenlySpaced":
      return evenSpacing(model, spelling(model.table, own.variable));
  }
}

interface Tests {
  overall: Judged<Test>;
  byVariable: Judged<Test & { variable: string }>[];
  own: Attempt<{ asked: OwnTest; test: Judged<Test> }>[];
}

/** The model must have standard errors. */
export function testsOf({ model, request }: Analysis): Tests {
  return {
    overall: judged(model, overallTest(model)),
    byVariable: termTests(model).map((test) => judged(model, test)),
    own: request.tests.map((asked) => attempt(() => ({ asked, test: judged(model, ownTest(model, asked)) }))),
  };
}
