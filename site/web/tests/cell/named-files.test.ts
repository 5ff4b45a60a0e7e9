import { expect, test, vi } from "vitest";
import { fileTimes, latestFileTimes, NamedFiles, watchFiles } from "../../src/cell/named-files";

const { ownFiles, onFilesChange } = vi.hoisted(() => ({
  ownFiles: vi.fn(),
  onFilesChange: vi.fn(),
}));
vi.mock("../../src/python/own-files", () => ({ ownFiles }));
vi.mock("../../src/saved/browser", () => ({ onFilesChange }));

function save(times: Record<string, number>) {
  ownFiles.mockResolvedValue(Object.entries(times).map(([name, time]) => ({ name, time })));
  return latestFileTimes();
}

test.each([
  ['open("a.txt")', ["a.txt"]],
  ["open('./a.txt')", ["a.txt"]],
  ['open("data.txt"), open("a.txt.bak"), open("a-txt"), a.txt', []],
  ['open("poem (1).txt")', ["poem (1).txt"]],
  ['load("model/weights.json")', ["model"]],
  ["import tools", ["tools.py"]],
  ["from tools import count", ["tools.py"]],
  ["import toolshed, model", []],
])("%s names %j", async (code, names) => {
  await save({ "a.txt": 1, "poem (1).txt": 1, model: 1, "tools.py": 1 });
  expect(Object.keys(new NamedFiles().in(code))).toEqual(names);
});

test.each([
  ["makes", {}, [{ out: 2 }, { out: 3 }]],
  ["rewrites", { out: 1 }, [{ out: 2 }, { out: 3 }]],
  ["removes", { out: 1 }, [{}]],
])(
  "a file that a cell %s changes its inputs only when another writes it",
  async (_, start, runs) => {
    const [cell, code] = [new NamedFiles(), 'open("out")'];
    await save(start);
    for (const left of runs) {
      cell.discount(fileTimes(), await save(left));
      expect(cell.in(code)).toEqual(start);
      expect(new NamedFiles().in(code)).toEqual(left);
    }
    await save({ out: 9 });
    expect(cell.in(code)).toEqual({ out: 9 });
  },
);

test("a watcher is called once the times are known, at first and after each change", async () => {
  const seen: unknown[] = [];
  ownFiles.mockResolvedValue([{ name: "a", time: 1 }]);
  watchFiles(() => seen.push(fileTimes().get("a")));
  await vi.waitFor(() => expect(seen).toEqual([1]));
  ownFiles.mockResolvedValue([{ name: "a", time: 2 }]);
  await onFilesChange.mock.lastCall?.[0]();
  expect(seen).toEqual([1, 2]);
});
