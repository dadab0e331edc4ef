import type { Host } from "./host/host";

const OFFICE_JS = /<script src="https:\/\/appsforoffice\.microsoft\.com\/[^"]*">/;
const EXCEL_JS = new URL("@microsoft/office-js/dist/excel-web-16.00.js", import.meta.url);

/** Loads the built taskpane.html, with Microsoft's library talking to the host in place of Excel. */
export async function loadPane(frame: HTMLIFrameElement, host: Host): Promise<void> {
  const [page, metadata] = await Promise.all([fetch("taskpane.html"), fetch("functions.json")]);
  host.functions.metadata = await metadata.json();
  frame.srcdoc = (await page.text()).replace(
    OFFICE_JS,
    `<script src="${EXCEL_JS}"></script><script src="playground/in-pane.js">`,
  );
  await new Promise((loaded) => frame.addEventListener("load", loaded, { once: true }));
}
