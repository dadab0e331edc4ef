import { withKinds } from "../../src/advice/draft/draft";
import { wizardQuestion } from "../../src/advice/questions";

/** The edit that fills in the question's fields in turn, each known by the start of its label. */
export const answering = (profile, answers: Record<string, string | number | string[]>) => (first) =>
  Object.entries(answers).reduce((draft, [start, value]) => {
    const fields: any[] = wizardQuestion(draft).fields(draft, withKinds(profile, draft.kinds));
    const field = fields.find(({ label }) => label?.startsWith(start));
    if (field.options) expect(field.options).toEqual(expect.arrayContaining([value].flat()));
    return field.set(value)(draft);
  }, first);
