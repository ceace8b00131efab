// The panel that says what the compiler made of a level.
import { Box3, Vector3 } from "three";
import type { Report } from "warren/compiler";
import { baseOf, hasEnding, listOf } from "./file-set.js";
import type { Game } from "./game.js";
import type { Opened } from "./opening.js";
import { counts, createButton, hasRoomForPanels, page } from "./page.js";

/** Of each kind. A scan may have thousands of holes. */
const MOST_FINDINGS = 50;
/** In metres. So much is shown round a place, at least. */
const SURROUNDINGS = 5;

const measures = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

interface Finding {
  readonly kind: "hole" | "warning" | "note";
  readonly text: string;
  /** Points round it, in the report's coordinates. */
  readonly outline?: readonly (readonly number[])[];
}

function counted(count: number, noun: string): string {
  return `${counts.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function verdictOf({ world, report }: Opened): string {
  if (world.level.info.sealed) return "sealed";
  if (report?.open_sky) return "open to the sky";
  return report?.leaks.length ? counted(report.leaks.length, "hole") : "not sealed";
}

function factsOf({ world: { level }, report }: Opened): string {
  const { bounds, triangleCount } = level.info;
  const { x, y, z } = new Vector3().subVectors(bounds.max, bounds.min);
  const [width, depth, height] = [x, z, y].map((metres) => measures.format(metres));
  const facts = [
    `${width} by ${depth} m, and ${height} m high.`,
    `${counted(triangleCount, "triangle")}, ${counted(level.cells.length, "cell")}`,
    `and ${counted(level.portals.length, "portal")}.`,
  ];
  if (report?.visibility)
    facts.push(`A cell lists ${Math.round(100 * report.visibility.mean_share)}% of it on average.`);
  return facts.join(" ");
}

function capped(findings: Finding[]): Finding[] {
  const rest = findings.splice(MOST_FINDINGS);
  if (rest.length === 0) return findings;
  return [...findings, { kind: rest[0].kind, text: `And ${counts.format(rest.length)} more.` }];
}

function findingsOf({ leaks, open_sky, warnings, notes }: Report): Finding[] {
  const holes = (open_sky ? [] : leaks).map(({ area, objects, outline, position }): Finding => {
    const named = objects.filter((name) => name !== "unnamed");
    const beside = named.length > 0 ? `, beside ${listOf(named)}` : "";
    const text = `A hole of ${measures.format(area)} m²${beside}`;
    return { kind: "hole", text, outline: [position, ...outline] };
  });
  const diagnostics = (kind: Finding["kind"], list: Report["warnings"]) =>
    list.map(({ message, object, position }) => ({
      kind,
      text: object && !message.includes(object) ? `${message} (${object})` : message,
      outline: position ? [position] : undefined,
    }));
  return [diagnostics("warning", warnings), holes, diagnostics("note", notes)].flatMap(capped);
}

function itemOf({ kind, text, outline }: Finding, game: Game): HTMLElement {
  const item = Object.assign(document.createElement("li"), { className: kind, title: text });
  item.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (!outline) return item;
  const show = () => {
    const box = new Box3().setFromArray(outline.flat());
    const middle = box.getCenter(new Vector3()).sub(game.world.level.info.origin);
    game.inspect(middle, box.getSize(new Vector3()).length() + SURROUNDINGS);
    if (kind === "hole") page.holes.checked = true;
    // On a phone the panel would cover what it shows.
    page.report.open = hasRoomForPanels(2);
  };
  item.append(createButton("Show", show));
  return item;
}

function offerDownloads(files: readonly File[]): void {
  for (const { href } of page.downloads.querySelectorAll("a")) URL.revokeObjectURL(href);
  const links = files.map((file) =>
    Object.assign(document.createElement("a"), {
      href: URL.createObjectURL(file),
      download: file.name,
      textContent: file.name,
    }),
  );
  page.downloads.replaceChildren(...links);
}

export function showReport(opened: Opened, game: Game): void {
  const { job, report, settings, world } = opened;
  page.name.title = page.name.textContent = baseOf(job.source.name);
  page.verdict.textContent = verdictOf(opened);
  page.verdict.classList.toggle("sealed", world.level.info.sealed);
  page.facts.textContent = factsOf(opened);
  offerDownloads(opened.downloads);
  page.scale.valueAsNumber = settings.scale ?? 1;
  page.zUp.disabled = hasEnding(job.source, ".map");
  page.zUp.checked = page.zUp.disabled || settings.up === "z";
  page.holes.disabled = !report;

  const remarks = [...opened.remarks];
  if (!game.player.hasFloor)
    remarks.push("It has no floor with room to stand on. Check its scale, and which way is up.");
  const findings = [
    ...remarks.map((text): Finding => ({ kind: "warning", text })),
    ...(report ? findingsOf(report) : []),
  ];
  page.findings.replaceChildren(...findings.map((finding) => itemOf(finding, game)));
  page.report.hidden = false;
  page.report.open = remarks.length > 0 || (report !== undefined && hasRoomForPanels(2));
}
