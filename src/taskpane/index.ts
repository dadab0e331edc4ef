// Excel may call a function as soon as this script has run, so the functions associate here, at the top level.
import "../functions/functions";
import { onPaneShown, whenExcelIsReady } from "../excel/environment";

const container = document.getElementById("pane") as HTMLElement;

/** Plain text, since an engine that is too old may not even parse the wizard. */
function say(message: string): void {
  const paragraph = Object.assign(document.createElement("p"), { textContent: message });
  paragraph.setAttribute("role", "alert");
  paragraph.style.cssText = "margin: 16px; font: 14px/20px 'Segoe UI', system-ui, sans-serif";
  container.replaceChildren(paragraph);
}

void whenExcelIsReady().then(({ tooOld }) => {
  if (tooOld) return say(tooOld);
  onPaneShown(() => {
    import(/* webpackChunkName: "wizard" */ "./start")
      .then(({ showWizard }) => showWizard(container))
      .catch(() =>
        say("The wizard could not be loaded. Check your connection, then close this pane and open it again."),
      );
  });
});
