import { type Guide, indexItself } from "./guide";

export const ivGuide: Guide = {
  label: "A tangled driver (instruments)",
  use: "For a driver that the outcome moves in turn, as demand moves price (two-stage least squares).",
  title: () => "Instrumental variables (two-stage least squares)",
  whatIf: indexItself,
  r: ({ data }) => [`m <- AER::ivreg(${data})`],
};
