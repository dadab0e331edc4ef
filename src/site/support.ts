import { html, page } from "./page";
import { PUBLISHER } from "./publisher";

export default page(
  "Support: OLS for Excel",
  html`
    <h1>Support</h1>
    <h2>Try this first</h2>
    <ul>
      <li>
        The add-in is missing, or a formula shows <code>#NAME?</code>: follow the
        <a href="index.html">install steps</a>, choose <b>Regression</b> on the Home tab, and enter the formula again.
      </li>
      <li>
        A formula shows <code>#VALUE!</code>: point at the cell's error flag for the cause and the cure. The
        <a href="functions.html">functions page</a> explains the other errors.
      </li>
      <li>
        The pane does not start, or a part could not be downloaded: check your connection, then save and close the
        workbook, and open it again.
      </li>
    </ul>
    <h2>Reporting a fault</h2>
    <p>
      In the pane choose <b>Help</b>, <b>Check this Excel</b>. Send the text that it gives, with what you did and what
      you saw. That text holds none of your data.
    </p>
    ${PUBLISHER}
  `,
);
