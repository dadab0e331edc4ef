import type { ModelChange } from "../../advice/remedies";
import { attempt } from "../../core/refusal";
import type { Analysis } from "../../findings/analysis";
import type { Check, CheckFinding } from "../../findings/checks/check";
import { plainly } from "../plainly";
import { remedyLabel } from "./remedies";
import type { TrustLine } from "./trust-line";

type Say<Found> = (finding: CheckFinding<Found>, analysis: Analysis) => Pick<TrustLine, "why" | "advice">;

/** Words for each thing that a check can find, and for nothing else. */
type Wording<Found extends { found: string }> = { [Tag in Found["found"]]: Say<Found & { found: Tag }> };

/** A check with its words, which gives its line where it applies. */
export function worded<Found extends { found: string }>(
  { id, run }: Check<Found>,
  title: string,
  wording: NoInfer<Wording<Found>>,
) {
  return (analysis: Analysis): TrustLine | undefined => {
    const { value: finding, problem } = attempt(() => run(analysis));
    if (problem)
      return { id, title, verdict: "look", why: `This could not be checked. ${plainly(problem.cause)}`, remedies: [] };
    if (!finding) return undefined;
    const say = wording[finding.found as Found["found"]] as Say<Found>;
    const remedies = (finding.remedies ?? []).map((change) => ({
      label: remedyLabel(change),
      request: change.request,
    }));
    return { id, title, verdict: finding.verdict, ...say(finding, analysis), remedies };
  };
}

/** Advice names a remedy only where that can be made. */
export const hasRemedy = ({ remedies = [] }: { remedies?: ModelChange[] }, kind: ModelChange["kind"]): boolean =>
  remedies.some((remedy) => remedy.kind === kind);
