import type { StatBlock } from "../engine/api.ts";
import { DropZone, FileButton } from "../parts/files.tsx";
import { ProblemView, Sentence } from "../parts/ProblemView.tsx";
import { moduleCreatures } from "../queries.ts";
import { change, changeWithUndo, setup } from "../setup/store.ts";

/** More creatures than this are counted, not shown. */
const MOST_SHOWN = 200;
const EXAMPLE = `1. Gatehouse
Orcs (12): AC 6; MV 9; HD 1; #AT 1; Dmg 1-8; ML 12

2. Kennels
Bog Hounds (7): AC 6; MV 15; HD 2+1; #AT 1; Dmg 2-7; ML 12

3. Great Hall
Ogres (4): AC 5; MV 9; HD 4+1; #AT 1; Dmg 1-10; ML 12
`;

export function ModulePanel() {
  const { module } = setup.value;
  const remove = () => changeWithUndo("Removed your module.", { module: null });
  const paste = (text: string) => change({ module: text === "" ? null : { text } });
  return (
    <DropZone take={openModule}>
      <h2>{module ? "Your module" : "The standard encounters are being played"}</h2>
      {module && "bytes" in module ? (
        <p>
          It was read from <b>{module.name}</b>.
        </p>
      ) : (
        <label class="field">
          <span>
            Paste the rooms of your adventure with their stat blocks, or drop a spreadsheet or an export here.
          </span>
          <textarea
            rows={10}
            spellcheck={false}
            placeholder={EXAMPLE}
            value={module?.text ?? ""}
            onInput={({ currentTarget }) => paste(currentTarget.value)}
          />
        </label>
      )}
      <div class="row">
        <FileButton label="Open a file" take={openModule} />
        <button type="button" class="link" onClick={module ? remove : () => paste(EXAMPLE)}>
          {module ? "Use the standard encounters" : "Try the example"}
        </button>
      </div>
      <Creatures />
    </DropZone>
  );
}

async function openModule(file: File) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  changeWithUndo(`Opened ${file.name}.`, { module: { name: file.name, bytes } });
}

function Creatures() {
  const error = moduleCreatures.error.value;
  if (error) return <ProblemView problem={error} isInPlace />;
  if (!moduleCreatures.answer) return moduleCreatures.isBusy ? <p class="hint">Reading…</p> : null;
  const { creatures, skipped } = moduleCreatures.answer.import;
  const hidden = Math.max(0, creatures.length - MOST_SHOWN) + Math.max(0, skipped.length - MOST_SHOWN);
  return (
    <div class={moduleCreatures.isCurrent ? "" : "stale"}>
      <h2 class="heading">How each creature was read</h2>
      {skipped.slice(0, MOST_SHOWN).map(({ line, name, reason }, at) => (
        <p key={at} class="problem error">
          <strong>
            Left out: {name && `${name}, `}line {line}.
          </strong>{" "}
          <Sentence text={reason} />
        </p>
      ))}
      {creatures.slice(0, MOST_SHOWN).map((creature, at) => (
        <Creature key={at} creature={creature} opensRoom={creature.room !== creatures[at - 1]?.room} />
      ))}
      {hidden > 0 && <p class="hint">And {hidden} more.</p>}
    </div>
  );
}

function Creature({ creature, opensRoom }: { creature: StatBlock; opensRoom: boolean }) {
  const { name, room, count, ac, hd, hp, hp_listed, thac0, attacks, special, readings } = creature;
  const figures = {
    AC: ac,
    HD: hd,
    hp: hp_listed.join(", ") || hp,
    THAC0: thac0,
    Damage: attacks.join(" / "),
    Special: special.join("; "),
  };
  return (
    <>
      {opensRoom && room && <h3>{room}</h3>}
      <div class="creature">
        <b>
          {name}
          {count !== null && ` × ${count}`}
        </b>
        <dl>
          {Object.entries(figures)
            .filter(([, value]) => value !== null && value !== "")
            .map(([label, value]) => (
              <div key={label}>
                <dt>{label}</dt> <dd>{value}</dd>
              </div>
            ))}
        </dl>
        <p class="hint">
          {readings.map(({ message }) => (
            <Sentence key={message} text={message} />
          ))}
        </p>
      </div>
    </>
  );
}
