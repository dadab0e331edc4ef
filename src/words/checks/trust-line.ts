import type { Remedy } from "../../advice/request";

/** One line of "Can I trust it?". */
export interface TrustLine {
  id: string;
  title: string;
  verdict: "fine" | "look" | "problem";
  why: string;
  advice?: string;
  remedies: Remedy[];
}
