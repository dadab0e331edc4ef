import { createRoot, type Root } from "react-dom/client";
import { loadEstimators } from "../core/estimators/registry";
import { officeTheme } from "../excel/environment";
import { excelWorkbook } from "../excel/workbook";
import { App } from "./app";
import { Session } from "./session/session";
import { SessionContext } from "./ui/use-session";
import "./styles/frame.css";
import "./styles/layout.css";
import "./styles/results.css";
import "./styles/controls.css";

const session = new Session(excelWorkbook());
let root: Root | undefined;

/** Called each time the pane is opened. The page outlives the pane, and so do the analyst's choices. */
export async function showWizard(container: HTMLElement): Promise<void> {
  await loadEstimators();
  (root ??= createRoot(container)).render(
    <SessionContext value={session}>
      <App officeTheme={officeTheme()} />
    </SessionContext>,
  );
  void session.shown();
}
