import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { FightFigure } from "../engine/api.ts";
import { PageView } from "../parts/PageView.tsx";
import { Sentence } from "../parts/ProblemView.tsx";
import { QueryStatus } from "../parts/QueryStatus.tsx";
import { askedFight, causes, chosenFight, chosenLog, log, verdict } from "../queries.ts";
import { VerdictStatus } from "./VerdictPanel.tsx";

const LOGS = { wipe: "A wipe", death: "A death", win: "A win", typical: "A typical fight" };
const chosenLabel = signal("");

export function WhyPanel() {
  const figures = verdict.answer?.fights ?? [];
  return (
    <>
      <div>
        <VerdictStatus />
        {figures.length > 0 && <Figures figures={figures} />}
      </div>
      {askedFight.value && <Explanation />}
    </>
  );
}

function distinct(figures: FightFigure[], key: "case" | "variant" | "label"): string[] {
  return [...new Set(figures.map((figure) => figure[key]))];
}

function titleOf(variant: string | undefined): string | undefined {
  return verdict.answer?.fights.find((figure) => figure.variant === variant)?.title ?? variant;
}

/** Every fight of the verdict under each set of rules. Each figure is a button. */
function Figures({ figures }: { figures: FightFigure[] }) {
  const labels = distinct(figures, "label");
  const label = labels.includes(chosenLabel.value) ? chosenLabel.value : labels[0];
  const variants = distinct(figures, "variant");
  const find = (name: string, variant: string) =>
    figures.find((own) => own.case === name && own.variant === variant && own.label === label);
  return (
    <div class={verdict.isCurrent ? "" : "stale"} inert={!verdict.isCurrent}>
      <h2>Pick a figure</h2>
      <p class="hint">
        {verdict.isBusy ? "Once the verdict is up to date, you" : "You"} will see the rules that made it, and one such
        fight blow by blow.
      </p>
      <div class="row">
        {labels.map((own) => (
          <button
            key={own}
            type="button"
            class="pill"
            aria-pressed={own === label}
            onClick={() => {
              chosenLabel.value = own;
            }}
          >
            {own}
          </button>
        ))}
      </div>
      <div class="scroll">
        <table class="figures">
          <thead>
            <tr>
              <th scope="col">Fight</th>
              {variants.map((variant) => (
                <th key={variant} scope="col">
                  {titleOf(variant)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {distinct(figures, "case").map((name) => (
              <tr key={name}>
                <th scope="row">{name}</th>
                {variants.map((variant) => (
                  <td key={variant}>
                    <FigureButton figure={find(name, variant)} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

function FigureButton({ figure }: { figure: FightFigure | undefined }) {
  if (!figure) return <>–</>;
  const chosen = chosenFight.value;
  const choose = () => {
    chosenFight.value = { case: figure.case, variant: figure.variant };
  };
  return (
    <button
      type="button"
      aria-pressed={chosen?.case === figure.case && chosen.variant === figure.variant}
      onClick={choose}
    >
      {figure.value} <small>{figure.margin}</small> {figure.change && <b>({figure.change})</b>}
    </button>
  );
}

function Explanation() {
  const start = useRef<HTMLElement>(null);
  const chosen = chosenFight.value;
  useLayoutEffect(() => {
    start.current?.focus({ preventScroll: true });
    start.current?.scrollIntoView({ block: "start" });
  }, [chosen]);
  const words = {
    waiting: "Playing this fight without each rule in turn…",
    rough: "Rough figures. Playing more fights…",
    done: `Played again under ${titleOf(chosen?.variant)}, with and without each rule.`,
  };
  return (
    <section ref={start} class="explanation" tabIndex={-1} aria-label="The figure's causes">
      <QueryStatus query={causes} words={words} />
      {causes.answer && <PageView page={causes.answer.page} isStale={!causes.isCurrent} />}
      <Log />
    </section>
  );
}

function Log() {
  const [fight] = log.answer?.logs ?? [];
  const error = log.error.value;
  return (
    <>
      <h2 class="heading">Blow by blow</h2>
      <div class="row">
        {Object.entries(LOGS).map(([which, label]) => (
          <button
            key={which}
            type="button"
            class="pill"
            aria-pressed={which === chosenLog.value}
            onClick={() => {
              chosenLog.value = which;
            }}
          >
            {label}
          </button>
        ))}
      </div>
      <p class="hint" role="status">
        {error ? (
          <>
            <Sentence text={error.message} /> Pick another kind of fight.
          </>
        ) : log.isBusy ? (
          "Looking for one…"
        ) : (
          [fight?.title, ...(fight?.notes ?? [])].map((text = "") => <Sentence key={text} text={text} />)
        )}
      </p>
      {fight && !error && (
        <pre class={log.isCurrent ? "log" : "log stale"}>
          {fight.lines.map((line, at) => (
            <span key={at}>{`${line}\n`}</span>
          ))}
        </pre>
      )}
    </>
  );
}
