import { html, page } from "./page";
import { PUBLISHER } from "./publisher";

export default page(
  "Terms of use: OLS for Excel",
  html`
    <h1>Terms of use</h1>
    <p>
      OLS for Excel is free software under the MIT licence, whose <a href="licenses.txt">full text</a> is the terms of
      its use. In short: you may use it for any purpose, and copy or change it if you keep its copyright and licence
      notice. It comes as it is, with no warranty, and its authors are not liable for what follows from its use.
    </p>
    <p>
      Your data and your reports are yours. Results are estimates from the data that you give it, so check them before
      you rely on them. The <a href="privacy.html">privacy statement</a> says what it reads and keeps.
    </p>
    ${PUBLISHER}
  `,
);
