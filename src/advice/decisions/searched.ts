// The statistical search, as decisions of the wizard.
import { columnsOf } from "../../core/formula/expression";
import type { Options } from "../../core/options/options";
import { optionsWhere } from "../../core/options/select";
import { counted, listed } from "../../core/text";
import { tickedDrivers } from "../choices/columns";
import { modelAdvice } from "../choices/model";
import { CARRY_OVER_MODEL } from "../defaults";
import { undoneDecisions } from "../draft/decided";
import { columnsNamed, driverNames, outcomeName, testedColumns, type WizardDecision } from "../draft/draft";
import type { DraftTerm } from "../draft/terms";
import { type ModelBasis, USUAL_MODEL } from "../model";
import { searchModel, type SearchResult } from "../search";
import { type Decision, type FoundShape, keyOf } from "../search/decision";
import type { SearchTask } from "../search/task";
import { keepingBlanks } from "./blanks";
import type { Decider, Situation } from "./decider";
import { withoutChanceShapes } from "./series";

const MOST_NAMED = 4;

const BASIS_WORDS: Record<ModelBasis, string> = {
  amount: "is a plain amount",
  twoValues: "has two values",
  categories: "has several categories",
  ranks: "runs from low to high",
  count: "is a count",
  limit: "piles up at a limit",
};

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
      return {
        says: `In the rows used, ${found.column} ${BASIS_WORDS[found.basis]}, and the model is chosen to suit.`,
      };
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
    search: found.record,
    change: {
      ...others,
      forms: [...(forms ? [forms] : []), ...without.map((column) => ({ column, by: [] }))],
    },
  };
}

function taskOf({ own, draft, request }: Situation, model: Options["model"]): SearchTask {
  const tested = own.tests.flatMap(testedColumns);
  const isBare = (term: DraftTerm) => term.length === 1 && term[0].kind === "column";
  const shaped = draft.terms.flatMap((term) => (isBare(term) ? [] : term.flatMap(columnsOf)));
  const [ticked, closed] = [new Set(driverNames(own)), new Set([...shaped, ...tested])];
  const open = tickedDrivers(draft).filter((name) => ticked.has(name) && !closed.has(name));
  return {
    formula: request.formula,
    options: optionsWhere({ ...request.options, ...(!model && { lower: undefined, upper: undefined }), model }),
    aim: own.isForPrediction ? "predict" : "explain",
    open,
    optional: open.filter((name) => own.delegated.includes(name)),
    declined: undoneDecisions(own).map(({ kind, subject }) =>
      keyOf({ kind: kind as Decision["kind"], column: subject }),
    ),
  };
}

/** Where the wizard allows for carry-over, the search may log the outcome, but no other model would keep the errors honest. */
function search(situation: Situation): SearchResult {
  const { table, own, draft } = situation;
  const { model } = draft.options;
  const searchWith = (chosen: Options["model"]) => searchModel(table, taskOf(situation, chosen));
  if (model !== CARRY_OVER_MODEL || own.options.model) return searchWith(model);
  const free = searchWith(undefined);
  if ((free.request.options.model ?? USUAL_MODEL) !== USUAL_MODEL) return searchWith(model);
  return { ...free, decisions: free.decisions.filter(({ kind }) => kind !== "model") };
}

export const searched: Decider = (situation) => {
  const { decisions, offers } = search(situation);
  const advised = modelAdvice(situation.draft, situation.profile);
  const isNews = ({ kind, change }: Decision) =>
    kind !== "model" ||
    JSON.stringify(change.options) !== JSON.stringify({ model: advised?.model, ...advised?.limits });
  const taken = decisions.filter(isNews).map((one) => asWizards(one, situation));
  return [
    ...(situation.draft.options.model === CARRY_OVER_MODEL ? withoutChanceShapes(situation, taken) : taken),
    ...offers.map((one) => ({ ...asWizards(one, situation), isOffer: true })),
  ];
};
