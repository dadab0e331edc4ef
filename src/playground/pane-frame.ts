import type { Host } from "./host/host";

const EXCEL_JS = new URL("@microsoft/office-js/dist/excel-web-16.00.js", import.meta.url);

/** Loads the built taskpane.html, with Microsoft's library talking to the host in place of Excel. */
export async function loadPane(frame: HTMLIFrameElement, host: Host): Promise<void> {
  const [html, metadata] = await Promise.all([fetch("taskpane.html"), fetch("functions.json")]);
  host.functions.metadata = await metadata.json();
  const page = new DOMParser().parseFromString(await html.text(), "text/html");
  const script = (src: string) => Object.assign(page.createElement("script"), { src });
  page.querySelector("script[src$='/office.js']")?.replaceWith(script(EXCEL_JS.href), script("playground/in-pane.js"));
  frame.srcdoc = `<!doctype html>${page.documentElement.outerHTML}`;
  await new Promise((loaded) => frame.addEventListener("load", loaded, { once: true }));
}
