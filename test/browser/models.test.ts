// Each model is reached by clicking, and its settings arrive in the report's own formula.
import { SAMPLES } from "../../src/samples";
import { usePlayground } from "./harness";
import { sheetOf, Wizard } from "./wizard";

const playground = usePlayground();
const wizard = new Wizard(playground);
const churn = { name: "Churn", rows: SAMPLES[2].rows().slice(0, 301) };

const reproduced = async () => (await wizard.createReport()).from("Reproduce").text;

async function changeTo(model: string) {
  await wizard.press("Change model");
  await wizard.choose("Kind of model", model);
}

test("the outcome decides which model is proposed, and the reason is given", async () => {
  await wizard.open(churn);
  await wizard.ask("Monthly fee", "Household", "Tenure");
  const proposals = [
    ["Churned", "has two values", "model=logit"],
    ["Plan", "has 3 categories", "model=multinomial"],
    ["Support calls", "is a count", "model=poisson"],
    ["Extras", "piles up at 0", /model=tobit.*lower=0/],
  ] as const;
  for (const [outcome, why, options] of proposals) {
    await wizard.press("Change");
    await wizard.press(outcome);
    await wizard.sees(`${outcome} ${why}`);
    expect(await reproduced()).toMatch(options);
    await wizard.press("Change model");
  }
});

test("a model chosen by hand asks for its own settings, and drops those of the last", async () => {
  await wizard.open(churn);
  await wizard.ask("Monthly fee", "Support calls");
  await wizard.choose("Kind of model", "A tangled driver (instruments)");
  await wizard
    .control("group", /endogenous/)
    .getByLabel("Support calls")
    .check();
  await wizard.sees("Tick an instrument.");
  await wizard
    .control("group", /instruments/)
    .getByLabel("Tenure")
    .check();
  expect(await reproduced()).toMatch(/model=iv.*endogenous=Support calls; instruments=Tenure/);

  await changeTo("The typical case (median, quantile)");
  await wizard.choose("Which part of the outcome?", "The 90th percentile");
  expect(await reproduced()).toContain("model=quantile; se=robust; quantile=0.9");

  await changeTo("Overlapping drivers (ridge)");
  await wizard.control("spinbutton", /lambda/).fill("25");
  expect(await reproduced()).toContain("model=ridge; lambda=25");

  await changeTo("Rows past a limit absent (truncated)");
  expect(await wizard.chosen("Report the effects on")).toMatch(/latent/);
  await wizard.control("spinbutton", "Lower limit").fill("10");
  expect(await reproduced()).toMatch(/model=truncated.*lower=10/);
});

test("the models for a series keep its time order", async () => {
  await wizard.open(sheetOf("costs", "Ledger"));
  await wizard.ask("Cost", "Volume");
  await wizard.choose("Kind of model", "Carry-over in time (Prais-Winsten)");
  expect(await reproduced()).toMatch(/model=prais.*time=Month/);
  await changeTo("Carry-over in time (Cochrane-Orcutt)");
  expect(await reproduced()).toMatch(/model=cochrane.*time=Month/);
});
