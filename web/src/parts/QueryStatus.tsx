import type { ComponentChildren } from "preact";
import type { Query, Status } from "../engine/query.ts";
import { ProblemView } from "./ProblemView.tsx";

interface Props {
  query: Query<unknown>;
  /** What to say in each status. */
  words: Partial<Record<Status, string>>;
  /** Buttons to show beside the words. */
  children?: ComponentChildren;
}

/** Says how far a query has got, and what went wrong if it failed. Both stay in view as the panel scrolls. */
export function QueryStatus({ query, words, children }: Props) {
  const status = query.status.value;
  const error = query.error.value;
  return (
    <div class="pinned">
      <div class="status" data-status={status}>
        <span role="status">{words[status]}</span>
        {children}
        {query.isBusy && <Progress query={query} />}
      </div>
      {error && (
        <ProblemView problem={error}>
          <button type="button" class="link" onClick={() => query.retry()}>
            Try again
          </button>
        </ProblemView>
      )}
    </div>
  );
}

/** A component of its own, so that progress redraws nothing else. */
function Progress({ query }: { query: Query<unknown> }) {
  return <progress value={query.progress.value} aria-label="Progress" />;
}
