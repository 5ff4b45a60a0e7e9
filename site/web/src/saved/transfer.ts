/** Export everything as one file, and merge such a file in. Neither runs any code. */

import { download } from "../dom";
import { freeName, listFiles, ownFiles, safeName, saveFile } from "./files";
import {
  type Export,
  FORMAT,
  type Kind,
  RECORDS,
  type Records,
  type Saved,
  VERSION,
  writeExport,
} from "./format";
import { keepEarlier, load, loadAll, save } from "./store";

const KINDS = Object.keys(RECORDS) as Kind[];

export function allRecords(): Records {
  return Object.fromEntries(KINDS.map((kind) => [kind, loadAll(kind)])) as Records;
}

async function ownTexts(): Promise<Export["files"]> {
  const files = await ownFiles();
  return Promise.all(files.map(async ({ name, blob }) => ({ name, text: await blob.text() })));
}

export async function downloadWork(): Promise<void> {
  const now = new Date();
  const work: Export = {
    format: FORMAT,
    version: VERSION,
    time: now.getTime(),
    records: allRecords(),
    files: await ownTexts(),
  };
  const owner =
    load("profile", "me")
      ?.name.match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "my";
  download(
    `${owner}-work-${now.toISOString().slice(0, 10)}.json`,
    new Blob([writeExport(work)], { type: "application/json" }),
  );
}

/** How two records of one thing become one. Unless a kind says otherwise, the newer wins. */
const MERGE: { [K in Kind]?: (newer: Saved[K], older: Saved[K], id: string) => Saved[K] } = {
  draft(newer, older, id) {
    if (![newer.code, older.starter].includes(older.code)) {
      // Dated by when it was replaced, so that a long history cannot push it out at once.
      keepEarlier(id, { code: older.code, time: newer.time });
    }
    return newer;
  },
  result: (newer, older) => ({
    ...((older.passed && !newer.passed) || !newer.attempts ? older : newer),
    attempts: Math.max(newer.attempts, older.attempts),
    hints: Math.max(newer.hints, older.hints),
    sawSolution: newer.sawSolution || older.sawSolution,
  }),
  quiz: (newer, older) =>
    newer.right === null ? { ...newer, right: older.right, reviewed: older.reviewed } : newer,
  profile: (newer, older) => (newer.name.trim() ? newer : older),
  note: (newer, older) =>
    newer.text.includes(older.text) ? newer : { ...newer, text: `${newer.text}\n\n${older.text}` },
};

function mergeTable<K extends Kind>(kind: K, table: Record<string, Saved[K]>): void {
  for (const [id, theirs] of Object.entries(table)) {
    const ours = load(kind, id);
    if (!ours) save(kind, id, theirs);
    else {
      const [newer, older]: [Saved[K], Saved[K]] =
        theirs.time > ours.time ? [theirs, ours] : [ours, theirs];
      save(kind, id, MERGE[kind]?.(newer, older, id) ?? newer);
    }
  }
}

/** What an import changed: the ids of records, and the files with the names that they now have. */
export interface Merged {
  records: Record<Kind, string[]>;
  files: { name: string; savedAs: string }[];
}

function changedIds(before: Record<string, unknown>, after: Record<string, unknown>): string[] {
  const differs = (id: string) => JSON.stringify(before[id]) !== JSON.stringify(after[id]);
  return Object.keys(after).filter(differs);
}

/** Merge a file that `readExport` has accepted. No code, note or text on either side is lost. */
export async function importWork({ records, files }: Export): Promise<Merged> {
  const [own, listed] = await Promise.all([ownTexts(), listFiles()]);
  const before = allRecords();
  for (const [id, { versions }] of Object.entries(records.earlier)) keepEarlier(id, ...versions);
  for (const kind of KINDS) if (kind !== "earlier") mergeTable(kind, records[kind]);
  const changes = KINDS.map((kind) => [kind, changedIds(before[kind], loadAll(kind))]);
  const merged: Merged = { records: Object.fromEntries(changes), files: [] };

  const taken = listed.map(({ name }) => name);
  for (const file of files) {
    const wanted = safeName(file.name);
    // An earlier import may have put this text beside another, as `name-2`.
    const standsFor = (name: string) =>
      [name, name.replace(/-\d+(?=\.[^.]+$)/, "")].includes(wanted);
    if (own.some(({ name, text }) => standsFor(name) && text === file.text)) continue;
    const savedAs = freeName(wanted, taken);
    taken.push(savedAs);
    await saveFile(savedAs, file.text);
    merged.files.push({ name: file.name, savedAs });
  }
  return merged;
}
