import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Field } from "../parts/Field.tsx";
import { copy, notify } from "../parts/notice.ts";
import { verdict } from "../queries.ts";
import { download, downloadFiles } from "../setup/download.ts";
import { toLink } from "../setup/serialise.ts";
import { blankSetup, commandLine, exampleSetup, slug } from "../setup/setup.ts";
import { add, change, open, openKey, removeOpen, setup, setups } from "../setup/store.ts";

/** Chat programs cut messages at about this many letters. */
const CHAT_LENGTH = 2000;

export function Header() {
  return (
    <header>
      <h1>
        <img src="d20.svg" alt="" width="30" height="30" />
        houserule
      </h1>
      <p>What does your house rule do to the game?</p>
      <div class="actions">
        <DialogButton label="Set-ups" title="Your set-ups">
          <Setups />
        </DialogButton>
        <button type="button" onClick={share}>
          Share
        </button>
        <DialogButton label="Download" title="Download">
          <Downloads />
        </DialogButton>
      </div>
    </header>
  );
}

async function share() {
  const link = await toLink(setup.value);
  if (!link) return notify("This set-up is too large for a link. Download its files, and send those.");
  const warning = link.length > CHAT_LENGTH ? " It is long, so send it by e-mail: a chat may cut it short." : "";
  await copy(link, `Copied a link that holds these rules, the party and the module.${warning}`);
}

function DialogButton({ label, title, children }: { label: string; title: string; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {label}
      </button>
      <dialog ref={dialog} aria-label={title} closedby="any">
        <div class="row spread">
          <h2>{title}</h2>
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </div>
        {children}
      </dialog>
    </>
  );
}

/** A handler for a button in a dialog, which also closes the dialog. */
function closing(act: () => void) {
  return ({ currentTarget }: { currentTarget: HTMLElement }) => {
    currentTarget.closest("dialog")?.close();
    act();
  };
}

function Setups() {
  return (
    <>
      <p class="hint">A set-up is your rules, party and module. Each is kept in this browser as you work.</p>
      <ul class="setups">
        {[...setups.value].map(([key, { name }]) => (
          <li key={key}>
            <button type="button" aria-current={key === openKey.value} onClick={closing(() => open(key))}>
              {name || "Unnamed"}
            </button>
          </li>
        ))}
      </ul>
      <Field label="Name of the open set-up" value={setup.value.name} onChange={(name) => change({ name })} />
      <div class="row">
        <button type="button" onClick={closing(() => add(blankSetup()))}>
          New
        </button>
        <button type="button" onClick={closing(() => add(setup.value))}>
          Copy
        </button>
        <button type="button" onClick={closing(() => add(exampleSetup()))}>
          New example
        </button>
        <button type="button" onClick={closing(removeOpen)}>
          Delete
        </button>
      </div>
    </>
  );
}

/** A command that wraps only at its spaces, and not at an option's hyphens. */
function Command({ text }: { text: string }) {
  return (
    <pre class="command">
      {text.split(/(?<= )/).map((word, at) => (
        <span key={at}>{word}</span>
      ))}
    </pre>
  );
}

function Downloads() {
  const answer = verdict.status.value === "done" ? verdict.answer : undefined;
  const name = slug(setup.value.name);
  const ofVerdict = [
    ["The players' handout", "One page: each rule, and what it changes.", "-handout.html", () => answer?.handout],
    ["The verdict", "The page as it is shown, in one file.", "-verdict.html", () => answer?.page.html],
    ["The figures", "Every figure of the verdict, as JSON.", ".json", () => JSON.stringify(answer?.data)],
  ] as const;
  return (
    <>
      {!answer && <p class="problem warning">The first three wait until the verdict is up to date.</p>}
      <ul class="downloads">
        {ofVerdict.map(([label, about, ending, content]) => (
          <li key={label}>
            <button type="button" disabled={!answer} onClick={() => download(name + ending, content() ?? "")}>
              {label}
            </button>
            <span>{about}</span>
          </li>
        ))}
        <li>
          <button type="button" onClick={() => downloadFiles(setup.value)}>
            The files
          </button>
          <span>Your rules, party and module. This command runs them to the same figures:</span>
        </li>
      </ul>
      <Command text={commandLine("compare", setup.value)} />
      <p class="hint">The full report is downloaded from its own tab, once it has run.</p>
    </>
  );
}
