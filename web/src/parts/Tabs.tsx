import type { ComponentChildren } from "preact";

interface Props<Id extends string> {
  label: string;
  tabs: { id: Id; title: string; note?: string }[];
  chosen: Id;
  onChoose(id: Id): void;
  children: ComponentChildren;
}

export function focusTab(id: string) {
  document.getElementById(`tab-${id}`)?.focus();
}

/** A row of tabs that the arrow keys move along, and the chosen tab's panel. */
export function Tabs<Id extends string>({ label, tabs, chosen, onChoose, children }: Props<Id>) {
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && tabs.at((tabs.findIndex((tab) => tab.id === chosen) + step) % tabs.length);
    if (!next) return;
    onChoose(next.id);
    focusTab(next.id);
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map(({ id, title, note }) => (
          <button
            key={id}
            type="button"
            role="tab"
            id={`tab-${id}`}
            aria-selected={id === chosen}
            tabIndex={id === chosen ? 0 : -1}
            onClick={() => onChoose(id)}
          >
            {title}
            {note && <small>{note}</small>}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls a panel only while it has the focus. */}
      <div class="panel" role="tabpanel" tabIndex={0} aria-labelledby={`tab-${chosen}`} key={chosen}>
        {children}
      </div>
    </>
  );
}
