import type { Remedy } from "../../advice/request";
import type { CheckVerdict } from "../../findings/checks/check";

/** One line of "Can I trust it?". */
export interface TrustLine {
  id: string;
  title: string;
  verdict: CheckVerdict;
  why: string;
  advice?: string;
  remedies: Remedy[];
}
