import { autocorrelated } from "./autocorrelated";

/** The first row of a series serves only as the lag of the second. */
export const cochrane = autocorrelated("Cochrane-Orcutt", { keepsFirst: false });
