// The statistical search, as decisions of the wizard.
import { optionsWhere } from "../../core/options/select";
import { counted, listed } from "../../core/text";
import { tickedDrivers } from "../choices/columns";
import { modelAdvice } from "../choices/model";
import { undoneDecisions } from "../draft/decided";
import { columnsNamed, driverNames, outcomeName, testedColumns, type WizardDecision } from "../draft/draft";
import { isPlain, usesColumn } from "../draft/terms";
import { searchModel } from "../search";
import { type Decision, type FoundShape, keyOf } from "../search/decision";
import type { SearchTask } from "../search/task";
import { keepingBlanks } from "./blanks";
import type { Decider, Situation } from "./decider";

const MOST_NAMED = 4;

const SHAPE_WORDS: Record<FoundShape, string> = {
  log: "in percentages",
  root: "by its square root",
  curve: "as a curve",
  logCurve: "as a curve in percentages",
  bend: "as a line with one bend",
  steps: "with a step for each value",
};

const SCALE_WORDS: Record<Extract<Decision, { kind: "scale" }>["scale"], string> = {
  log: "is explained in percentages, which fits it better.",
  gamma: "is explained in percentages, since larger amounts vary more.",
  poisson: "is explained in percentages, with its zeros kept.",
  negbin: "varies more than a count does by chance, so the model allows for that.",
  share: "is a share, so the model keeps it between 0 and 1.",
};

function wordsFor(found: Decision, { own, profile }: Situation): Pick<WizardDecision, "says" | "asks"> {
  switch (found.kind) {
    case "model":
      return { says: `The model suits the values that ${found.column} has in the rows used.` };
    case "scale":
      return { says: `${found.column} ${SCALE_WORDS[found.scale]}` };
    case "exposure":
      return {
        asks: `Are these ${outcomeName(own)} out of ${found.column}?`,
        says: `Rows are compared per unit of ${found.column}, since the count rises in step with it.`,
      };
    case "shape":
      return { says: `${found.column} counts ${SHAPE_WORDS[found.shape]}, which fits better than a straight line.` };
    case "keepBlanks":
      return keepingBlanks(columnsNamed(profile, found.columns));
    case "separates":
      return { says: `${found.column} is left out, since the outcome is always the same at one of its values.` };
    case "mergeRare":
      if (found.columns.length === 0)
        return { says: "A new row with a value not seen before still gets a prediction." };
      return { says: `The rarest values of ${listed(found.columns, "and", MOST_NAMED)} count together, as Other.` };
    case "shortlist":
      return { says: `The list is cut to ${counted(found.columns.length, "driver")}, since the others add little.` };
  }
}

function asWizards(found: Decision, situation: Situation): WizardDecision {
  const { forms, without = [], ...others } = found.change;
  return {
    kind: found.kind,
    subject: "column" in found ? found.column : undefined,
    ...wordsFor(found, situation),
    change: {
      ...others,
      forms: [...(forms ? [forms] : []), ...without.map((column) => ({ column, by: [] }))],
    },
  };
}

function taskOf({ own, draft, request }: Situation): SearchTask {
  const tested = own.tests.flatMap(testedColumns);
  const isBare = (name: string) =>
    draft.terms.every((term) => !usesColumn(term, name) || (term.length === 1 && isPlain(term[0], name)));
  const open = tickedDrivers(draft).filter(
    (name) => driverNames(own).includes(name) && isBare(name) && !tested.includes(name),
  );
  const isAdvised = (name: string) => ["model", "lower", "upper"].includes(name) && !draft.options.model;
  return {
    formula: request.formula,
    options: {
      ...optionsWhere(request.options, (name) => !isAdvised(name)),
      ...optionsWhere({ model: draft.options.model }),
    },
    aim: own.isForPrediction ? "predict" : "explain",
    open,
    optional: open.filter((name) => own.delegated.includes(name)),
    declined: undoneDecisions(own).map(({ kind, subject }) =>
      keyOf({ kind: kind as Decision["kind"], column: subject }),
    ),
  };
}

export const searched: Decider = (situation) => {
  const { decisions, offers } = searchModel(situation.table, taskOf(situation));
  const advised = modelAdvice(situation.draft, situation.profile);
  const isNews = ({ kind, change }: Decision) =>
    kind !== "model" ||
    JSON.stringify(change.options) !== JSON.stringify({ model: advised?.model, ...advised?.limits });
  return [
    ...decisions.filter(isNews).map((one) => asWizards(one, situation)),
    ...offers.map((one) => ({ ...asWizards(one, situation), isOffer: true })),
  ];
};
