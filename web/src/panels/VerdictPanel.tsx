import { showResult } from "../navigation.ts";
import { Field } from "../parts/Field.tsx";
import { copy } from "../parts/notice.ts";
import { PageView } from "../parts/PageView.tsx";
import { QueryStatus } from "../parts/QueryStatus.tsx";
import { focusTab } from "../parts/Tabs.tsx";
import { verdict } from "../queries.ts";
import { isExample } from "../setup/setup.ts";
import { change, setup } from "../setup/store.ts";

const MARGINS = [
  ["", "Usual"],
  ["0.01", "Within 1 point (slower)"],
  ["0.005", "Within half a point (much slower)"],
] as const;

/** How current the verdict is. */
export function VerdictStatus() {
  const words = {
    waiting: verdict.answer ? "Out of date. Playing your change…" : "Rolling parties and playing the first fights…",
    rough: "A rough verdict. Playing more fights…",
    done: "Up to date.",
    failed: "There is no verdict until this is mended.",
  };
  return <QueryStatus query={verdict} words={words} />;
}

function askWhy() {
  showResult("why");
  focusTab("why");
}

export function VerdictPanel() {
  const { answer } = verdict;
  return (
    <>
      <VerdictStatus />
      {isExample(setup.value) && (
        <p class="welcome">
          This example has two house rules: a natural 20 rolls the damage dice twice, and a badly hurt character gets +2
          to hit. Tick other rules or write your own, and the verdict follows.
        </p>
      )}
      {answer && <PageView page={answer.page} isStale={!verdict.isCurrent} />}
      {answer && (
        <div class="row">
          <button type="button" class="primary" onClick={askWhy}>
            Ask why
          </button>
          <button
            type="button"
            disabled={verdict.status.value !== "done"}
            onClick={() => copy(answer.chat ?? "", "Copied the verdict as a table that fits a chat message.")}
          >
            Copy for a chat
          </button>
        </div>
      )}
      <Sampling />
    </>
  );
}

function Sampling() {
  const { seed, precision } = setup.value;
  const changeSeed = (text: string) => /^\d{1,15}$/.test(text.trim()) && change({ seed: Number(text) });
  return (
    <div class="row sampling">
      <label class="field">
        <span>Margins</span>
        <select
          value={String(precision ?? "")}
          onChange={({ currentTarget }) => change({ precision: Number(currentTarget.value) || null })}
        >
          {MARGINS.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <Field label="Seed of the dice" value={String(seed)} onChange={changeSeed} />
    </div>
  );
}
