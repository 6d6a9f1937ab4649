// The built workbench, used as a DM would use it. HOUSERULE names the command line's binary.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before, test } from "node:test";
import { deflateSync } from "node:zlib";
import { unzipSync } from "fflate";
import { downloadSize, editor, launch, MOST_DOWNLOAD_BYTES, reaches, ruleText } from "./browser.js";

const HOUSERULE = process.env.HOUSERULE ?? resolve(import.meta.dirname, "../../target/release/houserule");
const KEEN = '[rule.keen]\nsays = "The party gets +2 to hit."\nfor = "party"\nadd.attack.bonus = 2\n';
const PARTY = '[[member]]\nname = "Guard"\ncount = 3\nhp = 20\nac = 3\nthac0 = 17\ndamage = "1d8+1"\n';
const MODULE = "1. Kennels\nBog Hounds (6): AC 6; HD 2+1; #AT 1; Dmg 2-7\n";

let site;
let visits = [];

before(async () => {
  site = await launch();
});
after(() => site.close());
afterEach(async () => {
  const ended = visits;
  visits = [];
  for (const { page } of ended) await page.context().close();
  assert.deepEqual(
    ended.flatMap(({ faults }) => faults),
    [],
  );
});

async function visit(options) {
  visits.push(await site.visit(options));
  return visits.at(-1).page;
}

/** A link to a small set-up, whose verdict is quick. */
function linkTo(changes = {}) {
  const versions = [{ name: "Keen", text: KEEN }];
  const setup = {
    format: 1,
    name: "Small",
    versions,
    party: PARTY,
    module: { text: MODULE },
    seed: 1,
    precision: null,
  };
  return `${site.address}#setup=${deflateSync(JSON.stringify({ ...setup, ...changes })).toString("base64url")}`;
}

function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

function tab(page, name) {
  return page.getByRole("tab", { name });
}

function verdictText(page) {
  return page
    .locator(".results .page")
    .first()
    .evaluate((host) => host.shadowRoot.textContent);
}

async function pasteRules(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await editor(page).press("ControlOrMeta+a");
  await editor(page).press("ControlOrMeta+v");
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path());
}

/** Holds that the downloaded command, run on the downloaded files, prints the browser's figures. */
async function assertSameAsCommandLine(page) {
  await reaches(page, "done");
  await button(page, "Download").click();
  const figures = JSON.parse(await downloaded(page, "The figures"));
  const folder = mkdtempSync(join(tmpdir(), "workbench-"));
  for (const [name, bytes] of Object.entries(unzipSync(await downloaded(page, "The files")))) {
    writeFileSync(join(folder, name), bytes);
  }
  const [, command] = /^houserule (compare .*)$/m.exec(readFileSync(join(folder, "commands.txt"), "utf8"));
  const printed = execFileSync(HOUSERULE, [...command.split(" "), "--format", "json"], { cwd: folder });
  rmSync(folder, { recursive: true });
  assert.ok(figures.results.length > 5);
  assert.deepEqual(figures, JSON.parse(printed));
}

test("the whole download is within its limit", () => {
  assert.ok(downloadSize() < MOST_DOWNLOAD_BYTES, `${downloadSize()} bytes`);
});

test("the example opens with the command line's own figures", async () => {
  await assertSameAsCommandLine(await visit());
});

test("two versions, a party and a module give the command line's own figures", async () => {
  const versions = [
    { name: "Keen", text: KEEN },
    { name: "party", text: 'with = ["cookbook:cleave"]' },
  ];
  const page = await visit({ link: linkTo({ versions, seed: 7 }) });
  await assertSameAsCommandLine(page);
  assert.match(String(await downloaded(page, "The players' handout")), /The party gets \+2 to hit\./);
});

test("ticks and text are one rule file", async () => {
  const page = await visit({ link: linkTo({ versions: [{ name: "Keen", text: `# Ours\n${KEEN}` }] }) });
  await page.getByRole("searchbox").fill("natural 20 maximum");
  await page.getByRole("checkbox", { name: /^Maximum criticals/ }).check();
  assert.equal(await ruleText(page), `with = ["cookbook:maximum-criticals"]\n# Ours\n${KEEN}`);

  await pasteRules(page, 'extends = "point-buy"\n');
  await page.getByRole("searchbox").fill("");
  await page.locator("summary", { hasText: /ticked/ }).click();
  await page.getByLabel("budget", { exact: true }).fill("85");
  assert.match(await ruleText(page), /^parameter\.[\w-]+\.budget = 85$/m);
  await page
    .locator(".offer", { has: page.getByLabel("budget", { exact: true }) })
    .getByRole("checkbox")
    .uncheck();
  assert.match(await ruleText(page), /^extends = "point-buy"\nwithout = \["point-buy:[\w-]+"\]\n$/);
  await reaches(page, "done");
});

test("the editor completes names, and underlines a mistake while the old verdict is greyed", async () => {
  const page = await visit({ link: linkTo() });
  await reaches(page, "done");
  await editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.type('when = "levl');
  assert.equal(await page.locator(".results .page.stale").count(), 1);
  await page.locator(".cm-lintRange-error", { hasText: /^levl$/ }).waitFor();
  await reaches(page, "failed");
  assert.match(await page.locator(".results .problem").textContent(), /Did you mean level/);
  assert.equal(await page.locator(".results .page.stale").count(), 1);

  for (const _letter of "levl") await page.keyboard.press("Backspace");
  await page.keyboard.type("mele");
  const offer = page.locator(".cm-tooltip-autocomplete li", { hasText: /^melee/ }).first();
  assert.match(await offer.textContent(), /^melee.{10,}/);
  await offer.click();
  assert.match(await ruleText(page), /when = "melee"/);
  await reaches(page, "done");
  assert.equal(await page.locator(".results .page.stale").count(), 0);
});

test("a new edit cancels the run before it", async () => {
  const page = await visit({ link: linkTo({ party: null, module: null, precision: 0.0005 }) });
  await reaches(page, "rough");
  await page.getByLabel("Margins").selectOption("Usual");
  await reaches(page, "done");
});

test("slow typing does not start a worker at each key", async () => {
  const page = await visit();
  await reaches(page, "rough", "done");
  await editor(page).press("Control+End");
  let started = 0;
  page.on("worker", () => started++);
  await page.keyboard.type("# one key at a time, and slowly", { delay: 200 });
  assert.ok(started < 10, `${started} workers`);
});

test("a mistake is shown however far the verdict is scrolled", async () => {
  const page = await visit({ link: linkTo(), viewport: { width: 1366, height: 600 } });
  await reaches(page, "done");
  await page.getByLabel("Margins").scrollIntoViewIfNeeded();
  await pasteRules(page, `${KEEN}when = "levl"`);
  const problem = await page.locator(".results .problem").boundingBox();
  const panel = await page.locator(".results .panel").boundingBox();
  assert.ok(problem.y >= panel.y, `${problem.y} is above ${panel.y}`);
});

test("the keyboard skips the ticks, and keeps its place on asking why", async () => {
  const page = await visit({ link: linkTo() });
  await page.getByRole("searchbox").press("Tab");
  await page.keyboard.press("Enter");
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.type("# Here");
  assert.equal(await ruleText(page), `${KEEN}# Here`);
  await button(page, "Ask why").press("Enter");
  assert.equal(await page.locator(":focus").textContent(), "Why");
});

test("a party is entered in a form, and a module is read from a sheet", async () => {
  const page = await visit({ link: linkTo({ party: null }) });
  await tab(page, "Party").click();
  await button(page, "Enter my party").click();
  await page.getByRole("group", { name: "Member 1" }).getByLabel("Name").fill("Old Brannoc");
  await page.locator("summary", { hasText: "Old Brannoc" }).waitFor();
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "p.toml", mimeType: "text/plain", buffer: Buffer.from(PARTY) });
  assert.equal(await page.getByRole("group", { name: "Member 5" }).getByLabel("Name").inputValue(), "Guard");

  await tab(page, "Module").click();
  const sheet = Buffer.from("Name,AC,HD,Damage\nCafé Rat,7,1,1-3\nMist,,,\n", "latin1");
  await page.locator("input[type=file]").setInputFiles({ name: "Fen.csv", mimeType: "text/csv", buffer: sheet });
  assert.match(await page.locator(".creature", { hasText: "Café Rat" }).textContent(), /AC 7.*HD 1.*Damage 1d3/);
  await reaches(page, "done");
  assert.match(await verdictText(page), /Old Brannoc/);
});

test("a figure leads to its rules and to the log of a wipe", async () => {
  const page = await visit({ link: linkTo() });
  await reaches(page, "done");
  await button(page, "Ask why").click();
  await page.locator(".figures td:last-child button").first().click();
  await page.locator(".explanation .verdict", { hasText: "The party gets +2 to hit." }).waitFor();
  assert.match(await page.locator(".log").textContent(), /Guard[\s\S]*Bog Hound/);
});

test("the full report can be stopped, run again and downloaded", async () => {
  const page = await visit({ link: linkTo() });
  await tab(page, "Full report").click();
  await button(page, "Run the full report").click();
  await button(page, "Stop").click();
  await button(page, "Run it again").click();
  assert.match(String(await downloaded(page, "Download the report")), /^<!DOCTYPE html>.*<h2>/s);
  await pasteRules(page, KEEN.replace("= 2", "= 3"));
  await page.getByText("Out of date: your set-up has changed since.").waitFor();
});

test("work survives a reload, and a link leaves the reader's own alone", async () => {
  const author = await visit({ link: linkTo() });
  await pasteRules(author, `# Theirs\n${KEEN}`);
  await button(author, "Share").click();
  await author.getByText("Copied a link").waitFor();
  const link = await author.evaluate(() => navigator.clipboard.readText());

  const reader = await visit({ link: linkTo() });
  await pasteRules(reader, `# Mine\n${KEEN}`);
  await reader.reload();
  await reader.getByText("# Mine").waitFor();
  await reader.goto(link);
  await reader.getByText("# Theirs").waitFor();
  await tab(reader, "Module").click();
  assert.equal(await reader.getByRole("textbox", { name: /Paste/ }).inputValue(), MODULE);
  await tab(reader, "Rules").click();
  await button(reader, "Set-ups").click();
  await button(reader, "Small").click();
  await reader.getByText("# Mine").waitFor();
});

test("a stranger's text stays text", async () => {
  const markup = "</style></main><img src=x><b id=marked>";
  const page = await visit({
    link: linkTo({
      name: markup,
      versions: [{ name: markup, text: `title = "${markup}"\n${KEEN.replace("The party", markup)}` }],
      party: PARTY.replace("Guard", markup),
    }),
  });
  await reaches(page, "done");
  assert.ok((await verdictText(page)).includes(markup));
  await tab(page, "Party").click();
  await page.locator("summary", { hasText: markup }).waitFor();
  assert.equal(await page.locator("#marked, img[src=x]").count(), 0);
});

test("a link that is damaged or past the limit is refused", async () => {
  const huge = linkTo({ party: " ".repeat(5 << 20) });
  for (const link of [linkTo().slice(0, -20), linkTo({ versions: [] }), linkTo({ seed: "x" }), huge]) {
    const page = await visit({ link });
    await page.getByText("so it was not opened").waitFor();
    assert.match(await ruleText(page), /rule\.desperation/);
  }
});

test("a worker that dies is replaced", async () => {
  const page = await visit({ link: linkTo() });
  await reaches(page, "done");
  for (const worker of page.workers()) await worker.evaluate(() => setTimeout(() => self.close()));
  await pasteRules(page, `title = "After the fall"\n${KEEN}`);
  await reaches(page, "done");
  assert.match(await verdictText(page), /After the fall/);
});

test("on a phone each side fits, and the keyboard alone reaches a tick", async () => {
  const page = await visit({ link: linkTo(), viewport: { width: 360, height: 740 } });
  const overflow = () =>
    page
      .locator(".panel:visible")
      .evaluate((panel) =>
        Math.max(panel.scrollWidth - panel.clientWidth, document.documentElement.scrollWidth - innerWidth),
      );
  await reaches(page, "done");
  assert.equal(await overflow(), 0);
  await button(page, "Change the rules").press("Enter");
  assert.equal(await overflow(), 0);
  await tab(page, "Rules").focus();
  while (!(await page.evaluate(() => document.activeElement.type === "checkbox"))) await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.match(await ruleText(page), /^with = \["cookbook:/);
});
