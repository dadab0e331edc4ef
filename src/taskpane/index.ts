// Excel may call a function as soon as this script has run, so the functions associate here, at the top level.
import "../functions/functions";
import { onPaneShown, whenExcelIsReady } from "../excel/environment";
import { isDownloadFailure, NOT_DOWNLOADED } from "../threads/download";

const [container, notice, startButton] = ["pane", "notice", "start"].map((id) => document.getElementById(id)!);

/** In the page's own markup, until the wizard replaces it. */
function say(message: string, { canStart = false } = {}): void {
  Object.assign(notice, { textContent: message, className: "" });
  startButton.hidden = !canStart;
}

async function start(): Promise<void> {
  say("Loading…");
  try {
    const { showWizard } = await import(/* webpackChunkName: "wizard" */ "./start");
    await showWizard(container);
  } catch (error) {
    const cause = isDownloadFailure(error) ? NOT_DOWNLOADED.cause : `The wizard could not start (${error}).`;
    say(`${cause} ${NOT_DOWNLOADED.cure}`, { canStart: true });
  }
}

void whenExcelIsReady().then(({ tooOld }) => {
  if (tooOld) return say(tooOld);
  // Seen only if Excel fails to tell that the pane has been opened.
  say("", { canStart: true });
  startButton.onclick = start;
  return onPaneShown(start);
});
