import { attempt } from "../../core/refusal";
import type { Analysis } from "../../findings/analysis";
import type { Check, CheckFinding } from "../../findings/checks/check";
import { helpfulRemedies } from "../../findings/checks/trial";
import { plainly } from "../plainly";
import { remedyLabel, remedySentence } from "./remedies";
import type { TrustLine } from "./trust-line";

/** Remedies speak for themselves. `advice` goes before them, and `otherwise` takes their place where none helps. */
type Say<Found> = (
  finding: CheckFinding<Found>,
  analysis: Analysis,
) => { why: string; advice?: string; otherwise?: string };

/** Words for each thing that a check can find, and for nothing else. */
type Wording<Found extends { found: string }> = { [Tag in Found["found"]]: Say<Found & { found: Tag }> };

/** A check with its words, which gives its line where it applies. */
export function worded<Found extends { found: string }>(
  check: Check<Found>,
  title: string,
  wording: NoInfer<Wording<Found>>,
) {
  const { id } = check;
  return (analysis: Analysis): TrustLine | undefined => {
    const { value: finding, problem } = attempt(() => check.run(analysis));
    if (problem)
      return { id, title, verdict: "look", why: `This could not be checked. ${plainly(problem.cause)}`, remedies: [] };
    if (!finding) return undefined;
    const { why, advice, otherwise } = (wording[finding.found as Found["found"]] as Say<Found>)(finding, analysis);
    const tried = helpfulRemedies(analysis, check, finding);
    const steps = [
      advice,
      ...(tried.length > 0 ? tried.map((one) => remedySentence(analysis.model, one)) : [otherwise]),
    ].filter(Boolean);
    const remedies = tried.map(({ change }) => ({
      label: remedyLabel(analysis.model, change),
      request: change.request,
    }));
    return { id, title, verdict: finding.verdict, why, advice: steps.join(" ") || undefined, remedies };
  };
}
