import { type Draft, type Edit, rolesOf } from "../draft/draft";
import { withoutInteraction } from "../draft/terms";
import type { TableProfile } from "../profile";
import type { Goal, GoalOf } from "../request";
import { changeQuestion } from "./change";
import { driversQuestion } from "./drivers";
import { forecastQuestion } from "./forecast";
import { gapQuestion } from "./gap";
import { predictQuestion } from "./predict";
import type { WizardQuestion } from "./question";
import { spendingQuestion } from "./spending";

/** In the order in which the wizard offers them. */
export const QUESTIONS: { [Kind in Goal["kind"]]: WizardQuestion<GoalOf<Kind>> } = {
  drivers: driversQuestion,
  gap: gapQuestion,
  change: changeQuestion,
  forecast: forecastQuestion,
  predict: predictQuestion,
  spending: spendingQuestion,
};

export const QUESTION_KINDS = Object.keys(QUESTIONS) as Goal["kind"][];

export const wizardQuestion = ({ question }: Pick<Draft, "question">): WizardQuestion => QUESTIONS[question];

/** The last question's columns stay on as ordinary drivers, no longer crossed. */
export const setQuestion =
  (question: Goal["kind"]): Edit =>
  (draft) => {
    if (question === draft.question) return draft;
    const { isForPrediction } = QUESTIONS[question];
    return { ...draft, question, isForPrediction, roles: {}, terms: withoutInteraction(draft.terms, rolesOf(draft)) };
  };

export const choosesOwnModel = (draft: Draft, profile: TableProfile): boolean =>
  wizardQuestion(draft).options?.(draft, profile) !== undefined;
