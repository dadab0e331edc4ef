import { codesQuestions } from "../../../advice/choices/codes";
import type { ColumnProfile } from "../../../advice/profile";
import { useDraft } from "../../ui/use-session";
import { YesOrNo } from "../../ui/yes-or-no";

/** Store 140 is not forty more than store 100. */
export function AreCodes({ column }: { column: ColumnProfile }) {
  const { draft, profile, edit } = useDraft();
  const question = codesQuestions(draft, profile).find(({ columns }) => columns[0].name === column.name);
  if (!question) return null;
  return (
    <YesOrNo
      className="aside"
      asks={question.asks}
      answers={["Yes, labels", "No, amounts"]}
      isYes={question.areLabels}
      onChange={(areLabels) => edit(question.answer(areLabels))}
    />
  );
}
