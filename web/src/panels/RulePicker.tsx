import { useComputed } from "@preact/signals";
import { useRef, useState } from "preact/hooks";
import type { RuleDocument } from "../engine/api.ts";
import { wantedLine } from "../navigation.ts";
import { Field } from "../parts/Field.tsx";
import { notice, notify } from "../parts/notice.ts";
import { QueryStatus } from "../parts/QueryStatus.tsx";
import { outline } from "../queries.ts";
import { type Offer, RuleFile, reference } from "../setup/rule-file.ts";
import { changeVersion, version } from "../setup/store.ts";

/** The game to stand on, and the bundled rules to tick. */
export function RulePicker() {
  const [search, setSearch] = useState("");
  // A refused tick raises a notice, and drawing again then takes the tick back.
  notice.value;
  const current = useComputed(() => RuleFile.read(version.value.text)).value;
  // While the text is broken the ticks stay as they last were.
  const lastSound = useRef(RuleFile.read("") as RuleFile);
  lastSound.current = current ?? lastSound.current;
  const file = lastSound.current;

  const documents = outline.answer?.documents;
  if (!documents) return <QueryStatus query={outline} words={{ waiting: "Loading the rules…" }} />;
  const game = documents.find(({ name }) => name === file.base)?.game;
  const groups = offersByDocument(documents, game);
  const found = groups
    .map((offers) => offers.filter((offer) => matches(offer, search)))
    .filter((offers) => offers.length > 0);
  const ticked = groups.flat().filter((offer) => offer.document.name !== file.base && file.isTicked(offer));
  return (
    <>
      <BaseChoice documents={documents} file={file} />
      <div class="row spread heading">
        <h2>Tick some rules</h2>
        <input
          type="search"
          aria-label="Search the rules"
          placeholder="Search: critical, shield, death…"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      </div>
      <button type="button" class="link skip" onClick={goToEditor}>
        Skip the ticks, and go to the rule file
      </button>
      <div class="offers">
        {found.map((offers, at) => (
          <Group key={offers[0]?.document.name} offers={offers} file={file} isOpen={at === 0 || search !== ""} />
        ))}
        {found.length === 0 && <p class="hint">No bundled rule has those words. Try fewer, or write your own below.</p>}
      </div>
      <div class="row">
        {ticked.map((offer) => (
          <button
            key={reference(offer)}
            type="button"
            class="pill ticked"
            aria-label={`Untick ${ruleName(offer)}`}
            title={offer.rule.says}
            onClick={() => edit((file) => file.withTick(offer, false))}
          >
            {ruleName(offer)} ×
          </button>
        ))}
      </div>
    </>
  );
}

function goToEditor() {
  wantedLine.value = version.value.text.split("\n").length;
}

/** Changes the rule file through its ticks and fields, which can be done only while its text is TOML. */
function edit(changed: (file: RuleFile) => string) {
  const file = RuleFile.read(version.value.text);
  if (file) changeVersion({ text: changed(file) });
  else notify("Mend the mistake in the rule file below first, since ticks are written into it.");
}

/** Each document's rules that can be played, those made for borrowing first. A game offers its own optional rules. */
function offersByDocument(documents: RuleDocument[], game: string | undefined): Offer[][] {
  const groups = documents.map((document) => {
    const isGame = document.name === document.game;
    const rules = isGame ? document.rules.filter((rule) => document.name === game && !rule.default) : document.rules;
    return rules.filter((rule) => rule.kind !== "table talk").map((rule) => ({ document, rule }));
  });
  const optional = (offers: Offer[]) => offers.filter(({ rule }) => !rule.default).length;
  return groups.sort((one, other) => optional(other) - optional(one));
}

function ruleName({ rule }: Offer): string {
  return rule.id.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

function matches(offer: Offer, search: string): boolean {
  const text = `${ruleName(offer)} ${offer.rule.id} ${offer.rule.says} ${offer.document.title}`.toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word.replace(/(?<=...)s$/, "")));
}

function BaseChoice({ documents, file }: { documents: RuleDocument[]; file: RuleFile }) {
  const games = documents.filter(({ name, game }) => name === game);
  const whole = documents.filter(({ name, game, rules }) => name !== game && rules.some((rule) => rule.default));
  const gameTitle = (game: string) => games.find(({ name }) => name === game)?.title;
  const isListed = [...games, ...whole].some(({ name }) => name === file.base);
  return (
    <label class="field">
      <span>Game</span>
      <select
        value={file.base ?? ""}
        onChange={({ currentTarget }) => edit((file) => file.withBase(currentTarget.value))}
      >
        {!isListed && <option value={file.base ?? ""}>{file.base ?? "The default game"}</option>}
        <optgroup label="By the book">
          {games.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </optgroup>
        <optgroup label="With a whole set of house rules">
          {whole.map(({ name, title, game }) => (
            <option key={name} value={name}>
              {title}, on {gameTitle(game)}
            </option>
          ))}
        </optgroup>
      </select>
    </label>
  );
}

function Group({ offers, file, isOpen }: { offers: Offer[]; file: RuleFile; isOpen: boolean }) {
  const { name, title, game } = (offers[0] as Offer).document;
  const ticks = offers.filter((offer) => file.isTicked(offer)).length;
  return (
    <details open={isOpen}>
      <summary>
        {name === game ? `Options of ${title}` : title}
        <small>{ticks > 0 ? `${ticks} of ${offers.length} ticked` : offers.length}</small>
      </summary>
      {offers.map((offer) => (
        <Tick key={offer.rule.id} offer={offer} file={file} />
      ))}
    </details>
  );
}

function Tick({ offer, file }: { offer: Offer; file: RuleFile }) {
  const isTicked = file.isTicked(offer);
  const parameters = isTicked ? Object.entries(offer.rule.parameters) : [];
  return (
    <div class="offer">
      <label>
        <input type="checkbox" checked={isTicked} onChange={() => edit((file) => file.withTick(offer, !isTicked))} />
        <span>
          <b>{ruleName(offer)}.</b> {offer.rule.says}
        </span>
      </label>
      {parameters.length > 0 && (
        <div class="row">
          {parameters.map(([name, usual]) => (
            <Field
              key={name}
              label={name.replaceAll("_", " ")}
              value={file.parameter(offer, name) || (usual ?? "")}
              placeholder={usual ?? ""}
              onChange={(value) => edit((file) => file.withParameter(offer, name, value))}
            />
          ))}
        </div>
      )}
    </div>
  );
}
