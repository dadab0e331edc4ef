import { EXAMPLE_ROWS } from "../functions/example-data";
import { searchFunctions, type FunctionHelp } from "../help";
import { html, page } from "./page";

const functions = searchFunctions("");

const entry = ({ name, helpUrl, signature, description, parameters, example }: FunctionHelp) => html`
  <h2 id="${helpUrl.split("#")[1]}">${name}</h2>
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
    <h1>Worksheet functions</h1>
    <p>
      Give a model as two ranges, the outcome first, or as a formula in quotes and a table with headers. Arguments in
      square brackets can be left out. To try an example, find its function in the pane and insert it.
    </p>
    <p>${functions.map(({ name, helpUrl }) => html`<a href="${helpUrl}">${name}</a> &nbsp;`)}</p>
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
