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
  const owner = load("profile", "me")?.name.replace(/[^\p{L}\p{M}\p{N}]+/gu, "-") || "my";
  download(
    `${owner}-work-${now.toISOString().slice(0, 10)}.json`,
    new Blob([JSON.stringify(work, null, 1)], { type: "application/json" }),
  );
}

/** How two records of one thing become one. Unless a kind says otherwise, the newer wins. */
const MERGE: { [K in Kind]?: (newer: Saved[K], older: Saved[K], id: string) => Saved[K] } = {
  draft(newer, older, id) {
    if (![newer.code, older.starter].includes(older.code)) {
      keepEarlier(id, { code: older.code, time: older.time });
    }
    return newer;
  },
  result: (newer, older) => ({
    ...((older.passed && !newer.passed) || !newer.attempts ? older : newer),
    attempts: Math.max(newer.attempts, older.attempts),
    hints: Math.max(newer.hints, older.hints),
    sawSolution: newer.sawSolution || older.sawSolution,
  }),
  quiz: (newer, older) => ({ ...newer, right: newer.right ?? older.right }),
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

/** Merge a file that `readExport` has accepted. Nothing on either side is lost. */
export async function importWork({ records, files }: Export): Promise<void> {
  const [own, listed] = await Promise.all([ownTexts(), listFiles()]);
  for (const [id, { versions }] of Object.entries(records.earlier)) keepEarlier(id, ...versions);
  for (const kind of KINDS) if (kind !== "earlier") mergeTable(kind, records[kind]);
  const taken = listed.map(({ name }) => name);
  for (const file of files) {
    const wanted = safeName(file.name);
    const stem = wanted.replace(/\.[^.]+$/, "");
    if (own.some(({ name, text }) => name.startsWith(stem) && text === file.text)) continue;
    const name = freeName(wanted, taken);
    taken.push(name);
    await saveFile(name, file.text);
  }
}
