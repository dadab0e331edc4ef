import { Link, SearchBox } from "@fluentui/react-components";
import { useDeferredValue, useState, type ReactNode } from "react";
import { fold, wholeNumber } from "../../core/text";

const SEARCH_FROM = 13;
const PAGE = 25;
const AT_ONCE = 6;

interface SearchListProps<T> {
  /** What is listed: `columns`. */
  noun: string;
  items: T[];
  textOf: (item: T) => string;
  /** Such an item is shown even beyond the first page. */
  isPinned?: (item: T) => boolean;
  className?: string;
  /** What can be done with all that the search found. */
  actions?: (found: T[]) => ReactNode;
  children: (item: T) => ReactNode;
}

/** A list that stays short and quick however wide the table is. */
export function SearchList<T>({ noun, items, textOf, isPinned, className, actions, children }: SearchListProps<T>) {
  const [query, setQuery] = useState("");
  const [most, setMost] = useState(PAGE);
  const words = fold(query).split(" ");
  const found = items.filter((item) => words.every((word) => fold(textOf(item)).includes(word)));
  // The first few are drawn at once and the rest in idle moments, so that no step holds the thread.
  const drawn = useDeferredValue(most, AT_ONCE);
  const shown = found.filter((item, at) => at < drawn || isPinned?.(item));
  return (
    <>
      {(items.length >= SEARCH_FROM || query) && (
        <SearchBox
          className="search"
          aria-label={`Search ${noun}`}
          placeholder={`Search ${wholeNumber(items.length)} ${noun}`}
          value={query}
          onChange={(_, { value }) => setQuery(value)}
        />
      )}
      {actions?.(found)}
      <ul className={className}>
        {shown.map((item) => (
          <li key={items.indexOf(item)}>{children(item)}</li>
        ))}
      </ul>
      {found.length === 0 && (
        <p className="hint" role="status">
          Nothing found.
        </p>
      )}
      {drawn === most && shown.length < found.length && (
        <Link onClick={() => setMost(most + 2 * PAGE)}>
          Show more ({wholeNumber(found.length - shown.length)} left)
        </Link>
      )}
    </>
  );
}
