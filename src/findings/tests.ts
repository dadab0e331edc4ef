import type { Test } from "../core/inference/wald";
import { jointTest } from "../tables/joint-test";
import type { Mover } from "../tables/movers";
import { overallTest } from "../tables/tests";
import type { Analysis } from "./analysis";
import { type Judged, judged } from "./evidence";

interface Tests {
  overall: Judged<Test>;
  /** Each driver whole, each interaction, and each group that is judged together. */
  parts: Judged<Test & { members: Mover[]; isCrossed?: boolean }>[];
}

/** The model must have standard errors. */
export function testsOf({ model, verdicts }: Analysis): Tests {
  const { movers, crossings, together } = verdicts();
  const testOf = (members: Mover[], terms = members.flatMap((member) => member.terms)) => ({
    ...jointTest(model, terms),
    members,
  });
  return {
    overall: judged(model, overallTest(model)),
    parts: [
      ...movers.map((mover) => ({
        ...jointTest(model, mover.terms, mover.expression),
        members: [mover],
        evidence: mover.evidence,
      })),
      ...crossings.map(({ members, terms, test }) => ({
        ...testOf(members, terms),
        isCrossed: true,
        evidence: test.evidence,
      })),
      ...together.map(({ members }) => judged(model, testOf(members))),
    ],
  };
}
