import { html } from "./page";

/** `ols-for-excel site` puts the publisher's name and contact into this paragraph. */
export const PUBLISHER = html`
  <h2>Who to contact</h2>
  <p id="publisher">This copy of OLS for Excel names no publisher. Ask whoever gave you the add-in.</p>
`;
