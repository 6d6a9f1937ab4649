import { isSameJob } from "../engine/query.ts";
import { PageView } from "../parts/PageView.tsx";
import { QueryStatus } from "../parts/QueryStatus.tsx";
import { report, reportJob } from "../queries.ts";
import { download } from "../setup/download.ts";

export function ReportPanel() {
  const status = report.status.value;
  const run = () => report.ask(reportJob.value);
  if (status === "idle") {
    return (
      <div class="empty">
        <h2>The full report</h2>
        <p>It takes your rules apart one by one, at every level, and says who gains and what they do to a campaign.</p>
        <button type="button" class="primary" onClick={run}>
          Run the full report
        </button>
        <p class="hint">It takes some minutes. You can go on working meanwhile, or stop it.</p>
      </div>
    );
  }
  const latest = report.latest.value;
  const isOutdated = latest !== null && !isSameJob(latest.job, reportJob.value);
  const finished = status === "done" && !isOutdated ? latest?.answer : undefined;
  const words = {
    waiting: "Running the full report…",
    rough: isOutdated
      ? "Out of date: it is running on your earlier set-up."
      : "Running. These are its findings so far…",
    done: isOutdated ? "Out of date: your set-up has changed since." : "Up to date.",
    stopped: "Stopped before it was finished.",
    failed: "There is no report until this is mended.",
  };
  return (
    <div class={isOutdated ? "outdated" : ""}>
      <QueryStatus query={report} words={words}>
        {finished ? (
          <button type="button" class="primary" onClick={() => download(`${finished.name}.html`, finished.page.html)}>
            Download the report
          </button>
        ) : (
          <button type="button" onClick={report.isBusy ? () => report.stop() : run}>
            {report.isBusy ? "Stop" : "Run it again"}
          </button>
        )}
      </QueryStatus>
      {!latest && report.isBusy && <p class="hint">Its verdict comes first, and then each section as it is played.</p>}
      {latest && <PageView page={latest.answer.page} isStale={isOutdated || !report.isCurrent} />}
    </div>
  );
}
