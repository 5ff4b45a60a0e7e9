/** The Import button: it refuses a bad file whole, and says what a good one changed. */

import { button, find, h } from "../../dom";
import { files as ownFiles, readFiles, saved } from "../../saved/browser";
import { readExport, type Work } from "../../saved/export";
import { importWork, type Merged } from "../../saved/transfer";
import { plural } from "../../wording";
import { receiveFiles } from "../receiving";

function describe({ records, earlier, files, removed, moved }: Merged): string[] {
  const counts: [number, string][] = [
    [records.draft.length, "draft"],
    [new Set([...records.result, ...records.answer]).size, "challenge result"],
    [new Set([...records.quiz, ...records.mark]).size, "quiz answer"],
    [records.note.length, "note"],
    [records.week.length, "week"],
    [files.length, "file"],
  ];
  const changed = counts.filter(([count]) => count).map(([count, noun]) => plural(count, noun));
  if (records.profile.length) changed.push("your name");
  if (records.score.length && !records.mark.length) changed.push("your quiz scores");
  const lines = [
    changed.length && `Added or updated: ${changed.join(", ")}.`,
    earlier.length &&
      `Older code is kept under “Earlier code” in ${plural(earlier.length, "editor")}.`,
    ...moved.map(
      ({ name, savedAs }) =>
        `Two files had one name, so the newer ${name} was saved as ${savedAs}.`,
    ),
    ...removed.map((name) => `${name} had been removed there, and is now removed here too.`),
  ].filter((line) => typeof line === "string");
  return lines.length ? lines : ["This browser already has all the work in it."];
}

export function mountImport(root: HTMLElement): void {
  const outcome = find(root, "[data-outcome]");
  const say = (...lines: string[]) =>
    outcome.replaceChildren(...lines.map((line) => h("p", null, line)));
  const refuse = (file: File, { message }: Error) =>
    say(`✗ ${file.name} was not imported. ${message}`, "Nothing was changed.");
  const merge = (file: File, work: Work) =>
    readFiles()
      .then(() => importWork(saved, ownFiles, work))
      .then(
        (merged) => say(`✓ Imported ${file.name}.`, ...describe(merged)),
        (error) => refuse(file, error),
      );

  /** A merge cannot be undone, so someone else's work is taken only on purpose. */
  async function offer(file: File, work: Work): Promise<void> {
    const ours = saved.load("profile", "me")?.name.trim();
    const theirs = work.records.profile.me?.name.trim();
    if (!ours || !theirs || ours.toLowerCase() === theirs.toLowerCase()) return merge(file, work);
    const answer = (label: string, act: () => unknown) =>
      button(label, () => {
        find(root, "[data-pick]").focus();
        act();
      });
    const cancel = answer("Cancel", () => say("Nothing was changed."));
    say(
      `This file is the work of ${theirs}, and the work here is that of ${ours}. Merging them cannot be undone.`,
    );
    // Their work comes over, but not who they are.
    const records = { ...work.records, learner: {}, profile: {} };
    outcome.append(
      answer("Merge them", () => merge(file, { ...work, records })),
      cancel,
    );
    cancel.focus();
  }

  receiveFiles(
    root,
    async ([file, ...more]) => {
      outcome.scrollIntoView({ block: "nearest" });
      if (!file || more.length) return say("Import one file at a time. Nothing was changed.");
      say(`Reading ${file.name}…`);
      await readExport(file, saved.course).then(
        (work) => offer(file, work),
        (error) => refuse(file, error),
      );
    },
    (files) => files.some(({ name }) => /\.json(\.txt)?$/i.test(name)),
  );
}
