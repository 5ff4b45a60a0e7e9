import { expect, test, vi } from "vitest";
import { classCsv } from "../../../src/pages/teacher/csv";
import { type HandIn, roster } from "../../../src/pages/teacher/roster";
import { handIn, solved, tried, WEEK } from "../../samples";

vi.mock("../../../src/saved/browser", () => ({}));

const csv = (file: HandIn) => classCsv([WEEK], roster([file], [WEEK]));
const lines = async (file: HandIn) => (await csv(file).text()).trim().split("\r\n");

async function byHeading(file: HandIn) {
  const [heading = [], row = []] = (await lines(file)).map((line) => line.split(","));
  return Object.fromEntries(heading.map((name, column) => [name, row[column]]));
}

test("each figure stands under its heading", async () => {
  const file = handIn("ada.json", "Ada", ["1"], {
    result: { a: solved(), b: solved({ sawSolution: 5 }), c: tried() },
    score: { counting: [""] },
    week: { counting: { complete: true, time: 1 } },
  });
  expect(await byHeading({ ...file, time: new Date(2027, 2, 4, 9, 5).getTime() })).toEqual({
    "Learner (results are self-reported)": "Ada",
    File: "ada.json",
    Exported: "2027-03-04 09:05",
    Remarks: "",
    "Weeks complete (of 1)": "1",
    "Challenges solved (of 3)": "2",
    "Quiz answers right (of 2)": "0",
    "Week 3 complete": "yes",
    "Week 3 challenges (of 3)": "2",
    "Week 3 quiz (of 2)": "0",
    a: "solved",
    b: "solved after opening the solution",
    c: "stuck",
  });
});

test("what was never tried is blank", async () => {
  const row = await byHeading(handIn("ada.json", "Ada", ["1"]));
  expect(row).toMatchObject({ "Week 3 complete": "no", "Week 3 quiz (of 2)": "", a: "" });
});

test.each(["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "  =1"])("%j is no formula", async (name) => {
  const row = await byHeading(handIn(name, "Ada", ["1"]));
  expect(row.File).toBe(`"'${name}"`);
});

test("no name can start a cell or a row of its own", async () => {
  const [, row] = await lines(handIn("a;=1\r\nb", 'Li, "Jo";=1', ["1"]));
  expect(row).toMatch(/^"Li, ""Jo"" =1",a =1 {2}b,/);
});

test("it begins with the mark that tells Excel that it is UTF-8", async () => {
  const bytes = new Uint8Array(await csv(handIn("a", "Zoë", ["1"])).arrayBuffer());
  expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
});
