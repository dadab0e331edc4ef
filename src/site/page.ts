const STYLE = `
  :root { color-scheme: light dark; --accent: #1f5fa8; --shade: #f3f5f8; --rule: #d9dce1; }
  @media (prefers-color-scheme: dark) { :root { --accent: #8ab8f0; --shade: #23262b; --rule: #484848; } }
  body { max-width: 46rem; margin: 0 auto; padding: 1rem 1.25rem 4rem; font: 1rem/1.55 "Segoe UI", -apple-system, Arial, sans-serif; }
  header { display: flex; flex-wrap: wrap; align-items: center; gap: 0.5rem 1.25rem; padding-bottom: 1rem; border-bottom: 1px solid var(--rule); }
  header strong { flex: 1; margin-left: -0.5rem; white-space: nowrap; }
  h1, h2, h3 { margin: 1.6em 0 0.4em; line-height: 1.2; }
  a { color: var(--accent); }
  a.button { display: inline-block; padding: 0.6rem 1.1rem; border-radius: 4px; background: #1f5fa8; color: #fff; font-weight: 600; text-decoration: none; }
  code { padding: 0.1em 0.3em; border-radius: 3px; background: var(--shade); font-size: 0.9em; overflow-wrap: break-word; }
  table { border-collapse: collapse; }
  th, td { padding: 0.25rem 0.9rem 0.25rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
  pre { overflow-wrap: anywhere; white-space: pre-wrap; }
  .index { display: flex; flex-wrap: wrap; gap: 0.25rem 1rem; }
  .wide { overflow-x: auto; font-size: 0.85rem; white-space: nowrap; }
`;

/** Markup, as opposed to text that has yet to be escaped. */
export class Html {
  constructor(readonly source: string) {}
}

function sourceOf(part: unknown): string {
  if (part instanceof Html) return part.source;
  if (Array.isArray(part)) return part.map(sourceOf).join("");
  return String(part ?? "").replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (strings: TemplateStringsArray, ...parts: unknown[]): Html =>
  new Html(String.raw({ raw: strings }, ...parts.map(sourceOf)));

/** A template for the build, which supplies the content security policy. */
export const page =
  (title: string, content: Html) =>
  ({ policy }: { policy: string }): string =>
    html`<!doctype html>
      <html lang="en">
        <head>
          <meta charset="utf-8" />
          <meta http-equiv="Content-Security-Policy" content="${policy}" />
          <meta name="viewport" content="width=device-width, initial-scale=1" />
          <title>${title}</title>
          <link rel="icon" href="assets/icon-32.png" />
          <style>
            ${new Html(STYLE)}
          </style>
        </head>
        <body>
          <header>
            <img src="assets/icon-64.png" alt="" width="32" height="32" />
            <strong>OLS for Excel</strong>
            <a href="index.html">Install</a>
            <a href="functions.html">Functions</a>
            <a href="support.html">Support</a>
            <a href="privacy.html">Privacy</a>
            <a href="terms.html">Terms</a>
            <a href="licenses.txt">Licences</a>
          </header>
          <main>${content}</main>
        </body>
      </html>`.source;
