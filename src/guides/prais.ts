import { rAutocorrelated } from "./autocorrelated";
import { type Guide, indexItself } from "./guide";

export const praisGuide: Guide = {
  label: "Carry-over in time (Prais-Winsten)",
  use: "For a series in which one period's surprise lingers into the next.",
  title: () => "Errors that carry over (Prais-Winsten)",
  whatIf: indexItself,
  r: (call) => rAutocorrelated(call, "G[first, ] <- sqrt(1 - rho^2) * Z[first, ]; G"),
};
