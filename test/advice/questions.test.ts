import { draftOf } from "../../src/advice/choices/formula";
import { needs, requestOf } from "../../src/advice/choices/request";
import { EMPTY_DRAFT, inTurn, setBase, setOutcome, withKinds } from "../../src/advice/draft/draft";
import { profileTable } from "../../src/advice/profile";
import { setQuestion } from "../../src/advice/questions";
import { packCells } from "../../src/core/data/cells";
import { readTable } from "../../src/core/data/read-table";
import { formatOptions } from "../../src/core/options/format";
import { previewStages } from "../../src/report/preview";
import { answering } from "../support/answering";

/** Made up: sales fall by 30, but by 5 less in the second group. The noise cancels within each group and period. */
function pilot(groups, periods) {
  const rows = Array.from({ length: 48 }, (_, row) => {
    const [isTreated, isAfter] = [row % 2, (row >> 1) % 2];
    const noise = (row & 4 ? 1 : -1) * (1 + (row >> 3)) * 0.1;
    return [
      100 - 30 * isAfter - 9 * isTreated + 5 * isTreated * isAfter + noise,
      groups[isTreated],
      periods[isAfter],
      10 * isAfter + (row >> 3),
    ];
  });
  const table = (options) => readTable(packCells([["Sales", "Arm", "Phase", "Step"], ...rows]), options);
  const profile = profileTable(table({}));
  const asked = (answers, ...edits) => {
    const draft = inTurn(
      setOutcome("Sales"),
      setQuestion("change"),
      answering(profile, answers),
      ...edits,
    )(EMPTY_DRAFT);
    const typed = withKinds(profile, draft.kinds);
    const request = requestOf(draft, typed);
    const reopened = () => requestOf(draftOf(request, draft.kinds, profile), typed);
    return {
      missing: needs(draft, typed),
      request,
      reopened,
      preview: () => [...previewStages(table(request.options), request)].at(-1),
    };
  };
  return { profile, asked };
}

const estimatesIn = ({ coefficients }) => coefficients.map(({ estimate }) => Number(estimate.replace("−", "-")));

const COLUMNS = { "Who got it": "Arm", "Before and after": "Phase" };

describe.each([
  [
    ["B", "A"],
    ["2025-12-01", "2026-01-01"],
  ],
  [
    [102, 101],
    ["Old", "New"],
  ],
  [
    ["Yes", "No"],
    ["Dec", "Jan"],
  ],
  [
    ["No", "Yes"],
    ["Jan", "Dec"],
  ],
  [
    [1, 0],
    [1, 0],
  ],
  [
    [0, 1],
    [2025, 2026],
  ],
  [
    ["TRUE", "FALSE"],
    ["Yes", "No"],
  ],
])("with the control and the treated %j, and before and after %j", (groups, periods) => {
  const { asked } = pilot(groups, periods);
  const [control, before] = [String(groups[0]), String(periods[0])];
  const answers = { ...COLUMNS, "The control": control, "The value that means before": before };

  test("neither is preselected", () => {
    expect(asked(COLUMNS)).toMatchObject({ missing: "Say which group did not get the change.", request: undefined });
    expect(asked({ ...COLUMNS, "The control": control }).missing).toBe("Say which value means before.");
  });

  test("the goal holds both, and the coefficients are measured from them", () => {
    const { request, reopened, preview } = asked(answers);
    expect(request.goal).toEqual({ kind: "change", group: "Arm", control, period: "Phase", before: { level: before } });
    expect(estimatesIn(preview())).toEqual([100, -9, -30, 5]);
    expect(preview().sentences[0]).toMatch(/a lift of 5\b/);
    expect(reopened()).toEqual(request);
  });

  test("another base changes the coefficients, but not the answer", () => {
    const { request, reopened, preview } = asked(answers, setBase("Arm", String(groups[1])));
    expect(estimatesIn(preview()).at(-1)).toBe(-5);
    expect(preview().sentences[0]).toMatch(/a lift of 5\b/);
    expect(reopened()).toEqual(request);
  });
});

test.each([
  ["Control", "Before"],
  ["control", "PRE"],
])("%s and %s say what they are", (control, before) => {
  const { request } = pilot([control, "Active"], [before, "After"]).asked(COLUMNS);
  expect(request.goal).toMatchObject({ control, before: { level: before } });
});

test("a period of many values is split where the change began", () => {
  const { asked } = pilot(["West", "East"], ["a", "b"]);
  const answers = { "Who got it": "Arm", "The control": "West", "Before and after": "Step" };
  expect(asked(answers).missing).toBe("Say when the change began.");
  const { request, reopened } = asked({ ...answers, "Which was the first Step": "10" });
  expect(request.formula).toBe("Sales ~ Arm + bin(Step, 10) + Arm:bin(Step, 10)");
  expect(formatOptions(request.options)).toBe("se=robust; base=Arm: West");
  expect(request.goal).toMatchObject({ control: "West", before: { start: 10 } });
  expect(reopened()).toEqual(request);
});

test("a control that the data no longer holds is asked for again", () => {
  const { request } = pilot(["Control", "Pilot"], ["Before", "After"]).asked(COLUMNS);
  const { profile } = pilot(["A", "B"], ["Before", "After"]);
  expect(needs(draftOf(request, [], profile), profile)).toBe("Say which group did not get the change.");
});
