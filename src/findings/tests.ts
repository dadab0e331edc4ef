import type { OwnTest } from "../advice/request";
import { spelling } from "../core/design/formula-for";
import type { Test } from "../core/inference/wald";
import type { Model } from "../core/model/model";
import { bracketed } from "../core/options/quoting";
import { type Attempt, attempt } from "../core/refusal";
import { chowTest } from "../tables/chow";
import { evenSpacing } from "../tables/even-spacing";
import { jointTest } from "../tables/joint-test";
import type { Mover } from "../tables/movers";
import { hypothesisTest, overallTest } from "../tables/tests";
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
  /** Each driver whole, each interaction, and each group that is judged together. */
  parts: Judged<Test & { members: Mover[]; isCrossed?: boolean }>[];
  own: Attempt<{ asked: OwnTest; test: Judged<Test> }>[];
}

/** The model must have standard errors. */
export function testsOf({ model, request, verdicts }: Analysis): Tests {
  const { movers, crossings, together } = verdicts();
  return {
    overall: judged(model, overallTest(model)),
    parts: [
      ...movers.map((mover) => ({ ...jointTest(model, mover.terms), members: [mover], evidence: mover.evidence })),
      ...crossings.map(({ members, terms, test }) => ({
        ...jointTest(model, terms),
        members,
        isCrossed: true,
        evidence: test.evidence,
      })),
      ...together.map(({ members }) => ({
        ...judged(
          model,
          jointTest(
            model,
            members.flatMap(({ terms }) => terms),
          ),
        ),
        members,
      })),
    ],
    own: request.tests.map((asked) => attempt(() => ({ asked, test: judged(model, ownTest(model, asked)) }))),
  };
}
