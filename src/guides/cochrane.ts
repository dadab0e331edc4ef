import { rAutocorrelated } from "./autocorrelated";
import { type Guide, indexItself } from "./guide";

export const cochraneGuide: Guide = {
  label: "Carry-over in time (Cochrane-Orcutt)",
  use: "As Prais-Winsten, but without the first period.",
  title: () => "Errors that carry over (Cochrane-Orcutt)",
  whatIf: indexItself,
  r: (call) => [...rAutocorrelated(call, "G[!first, , drop = FALSE]"), "d <- d[!first, ]"],
};
