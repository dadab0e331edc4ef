import { type StandInCode, standInCodes } from "../../tables/stand-in-codes";
import type { Check } from "./check";

export const standIns: Check<{ found: "codes"; codes: StandInCode[] }> = {
  id: "stand-ins",
  run({ model }) {
    const codes = standInCodes(model);
    return codes.length > 0 ? { found: "codes", codes, verdict: "problem" } : undefined;
  },
};
