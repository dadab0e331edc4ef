// Each model is reached by clicking, and its settings arrive in the report's own formula.
import { SAMPLES } from "../../src/samples";
import { madeUp } from "../report/support";
import { usePlayground } from "./harness";
import { sheetOf, Wizard } from "./wizard";

const playground = usePlayground();
const wizard = new Wizard(playground);
const churn = { name: "Churn", rows: SAMPLES[2].rows().slice(0, 301) };

const reproduced = async () => (await wizard.createReport()).from("Reproduce").text;

async function pick(model: string) {
  await wizard.press("More kinds of model");
  await wizard.choose("Kind of model", model);
}

async function changeTo(model: string) {
  await wizard.press("Change model");
  await pick(model);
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
  await pick("A tangled driver (instruments)");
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
  await pick("Carry-over in time (Prais-Winsten)");
  expect(await reproduced()).toMatch(/model=prais.*time=Month/);
  await changeTo("Carry-over in time (Cochrane-Orcutt)");
  expect(await reproduced()).toMatch(/model=cochrane.*time=Month/);
});

describe("a person picks by their situation", () => {
  const rows = madeUp(400, (random) => {
    const [Dose, Distance, luck] = [10 * random.uniform(), random.normal(), random.normal()];
    const buys = 0.1 * Dose - Distance + luck > 0;
    return {
      Dose,
      Distance,
      Yield: 20 + (80 * Dose) / (Dose + 2) + random.normal(),
      Spend: buys ? 50 + 3 * Dose + 4 * luck + random.normal(0, 3) : null,
      Verdict: ["Meh", "Fine", "Wow"][Math.min(2, Math.max(0, Math.round(Dose / 5 + random.normal(0, 0.7))))],
    };
  });

  test("a curve that levels off, with its ceiling in words", async () => {
    await wizard.open({ name: "Trial", rows });
    await wizard.ask("Yield", "Dose");
    await wizard.choose("Kind of model", "It levels off (a curve)");
    await wizard.createReport();
    expect((await wizard.answer()).text).toMatch(/ceiling.*\b(99|100)\b/i);
  });

  test("a rating, whose order is ticked", async () => {
    await wizard.open({ name: "Trial", rows });
    await wizard.ask("Verdict", "Dose");
    await wizard.choose("Kind of model", "It is a rating (ordered logit)");
    for (const level of ["Meh", "Fine", "Wow"])
      await wizard
        .control("group", /lowest to/)
        .getByLabel(level)
        .check();
    expect(await reproduced()).toMatch(/model=ordered.*order=Meh, Fine, Wow/);
    expect((await wizard.answer()).text).toMatch(/“(Fine” or higher|Wow”).* higher/);
  });

  test("an amount that is seen only for those who bought", async () => {
    await wizard.open({ name: "Trial", rows });
    await wizard.ask("Spend", "Dose");
    await wizard.choose("Kind of model", "I only see it for those who bought (Heckman)");
    expect(await wizard.chosen("Who has any Spend is shown by")).toBe("Its not being blank");
    await wizard.control("group", "What decides who has one?").getByLabel("Distance").check();
    const report = await wizard.createReport();
    expect(report.from("Reproduce").text).toMatch(/Distance.*model=heckman/);
    expect(report.coefficient(/Dose$/)[0]).toBeCloseTo(3, 0);
  });
});
