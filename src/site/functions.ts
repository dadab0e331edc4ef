import { marked } from "marked";
import manualPage from "../../docs/functions.md";
import { EXAMPLE_ROWS } from "../functions/example-data";
import { searchFunctions, type FunctionHelp } from "../help";
import { Html, html, page } from "./page";

/** The manual's other pages are not on the site. */
const guide = manualPage.replace(/\[([^\]]+)\]\([\w-]+\.md[^)]*\)/g, "“$1” in the manual");

const functions = searchFunctions("");

const entry = ({ name, helpUrl, signature, description, parameters, example }: FunctionHelp) => html`
  <h3 id="${helpUrl.split("#")[1]}">${name}</h3>
  <p>${description}</p>
  <p><code>=${signature}</code></p>
  <table>
    ${parameters.map(
      (parameter) =>
        html`<tr>
          <th scope="row">${parameter.name}</th>
          <td>${parameter.description}</td>
        </tr>`,
    )}
  </table>
  <p>With the <a href="#example-table">example table</a>: <code>${example}</code></p>
`;

const columnLetters = EXAMPLE_ROWS[0].map((_, column) => String.fromCharCode(65 + column));

export default page(
  "Functions: OLS for Excel",
  html`
    ${new Html(marked(guide, { async: false }))}
    <h2>Every function</h2>
    <p>Arguments in square brackets can be left out.</p>
    <p class="index">${functions.map(({ name, helpUrl }) => html`<a href="${helpUrl}">${name}</a>`)}</p>
    ${functions.map(entry)}
    <h2 id="example-table">The example table</h2>
    <p>The data is made up.</p>
    <div class="wide" tabindex="0">
      <table>
        <tr>
          <td></td>
          ${columnLetters.map((letter) => html`<th scope="col">${letter}</th>`)}
        </tr>
        ${EXAMPLE_ROWS.map(
          (cells, row) =>
            html`<tr>
              <th scope="row">${row + 1}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </table>
    </div>
  `,
);
