import { Accordion, AccordionHeader, AccordionItem, AccordionPanel } from "@fluentui/react-components";
import type { ComponentType } from "react";
import { wizardQuestion } from "../../../advice/questions";
import { useDraft } from "../../ui/use-session";
import { FormulaBox } from "./formula-box";
import { Interactions } from "./interactions";
import { OwnTests } from "./own-tests";
import { Rows } from "./rows";
import { StandardErrors } from "./standard-errors";
import { Variables } from "./variables";

const PARTS: { title: string; detail: string; Body: ComponentType; needsModel?: true }[] = [
  { title: "Shape of each variable", detail: "Logs, curves, bands, lags, base levels", Body: Variables },
  { title: "Effects that differ by group", detail: "Interactions", Body: Interactions },
  { title: "Questions of your own", detail: "Joint tests (F-tests)", Body: OwnTests, needsModel: true },
  {
    title: "Margins of error",
    detail: "Standard errors, clusters, time order",
    Body: StandardErrors,
    needsModel: true,
  },
  { title: "Which rows count", detail: "A subset, weights", Body: Rows },
  { title: "The formula", detail: "The model in one line, to edit", Body: FormulaBox },
];

export function RefineStep() {
  const { looksAhead } = wizardQuestion(useDraft().draft);
  return (
    <div className="stack tight">
      <p className="hint">All of this is optional. Safe choices are already made.</p>
      <Accordion collapsible className="parts">
        {PARTS.filter(({ needsModel }) => !(needsModel && looksAhead)).map(({ title, detail, Body }) => (
          <AccordionItem key={title} value={title}>
            <AccordionHeader as="h2" expandIconPosition="end">
              <span className="stack snug">
                <span className="strong">{title}</span> <span className="hint">{detail}</span>
              </span>
            </AccordionHeader>
            <AccordionPanel>
              <div className="stack part">
                <Body />
              </div>
            </AccordionPanel>
          </AccordionItem>
        ))}
      </Accordion>
    </div>
  );
}
