import { Button, Link, SearchBox } from "@fluentui/react-components";
import { useState } from "react";
import { searchFunctions, type FunctionHelp } from "../../help";
import { insertExample } from "../session/examples";
import { Screen } from "../ui/screen";
import { Section } from "../ui/section";
import { useSession } from "../ui/use-session";

export function FunctionsPage() {
  const [query, setQuery] = useState("");
  const found = searchFunctions(query);
  return (
    <Screen name="Functions">
      <Section title="Functions for your cells">
        <SearchBox
          className="search"
          aria-label="Search functions"
          placeholder="Search, as in “forecast” or “robust”"
          value={query}
          onChange={(_, { value }) => setQuery(value)}
        />
        {found.length === 0 && (
          <p className="hint" role="status">
            Nothing found.
          </p>
        )}
        <ul className="cards">
          {found.map((help) => (
            <li key={help.name}>
              <FunctionCard help={help} />
            </li>
          ))}
        </ul>
      </Section>
    </Screen>
  );
}

function FunctionCard({ help }: { help: FunctionHelp }) {
  const { session } = useSession();
  const { name, description, signature, parameters, helpUrl } = help;
  return (
    <details>
      <summary>
        <span className="strong">{name}</span> <span className="hint summary-line">{description}</span>
      </summary>
      <div className="stack">
        <p className="code">={signature}</p>
        <dl className="stack tight small">
          {parameters.map((parameter) => (
            <div key={parameter.name}>
              <dt className="strong">
                {parameter.name}
                {parameter.optional && " (optional)"}
              </dt>
              <dd>{parameter.description}</dd>
            </div>
          ))}
        </dl>
        <Button onClick={() => insertExample(session, help)}>Insert an example on a new sheet</Button>
        <Link href={helpUrl} target="_blank" rel="noreferrer">
          More about {name}
        </Link>
      </div>
    </details>
  );
}
