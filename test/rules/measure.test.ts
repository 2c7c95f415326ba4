import fc from "fast-check";
import { expect, test } from "vitest";
import { decimalsApart, parseMass } from "../../src/rules/measure/mass.ts";
import { parseCount, parseNumber } from "../../src/rules/measure/parse-number.ts";

test.each([
  ["½", 0.5],
  ["1/2", 0.5],
  ["1 1/2", 1.5],
  ["1½", 1.5],
  ["0,5", 0.5],
  [".5", 0.5],
  ["3#", 3],
  ["½ #", 0.5],
  ["2 lb", 2],
  [" 2 LBS. ", 2],
  ["8 oz", 0.5],
  ["1 lb 8 oz", 1.5],
  ["1.5 kg", 1.5 / 0.45359237],
  ["200 g", 0.2 / 0.45359237],
  ["1,250.5", 1250.5],
  ["1.250,5", 1250.5],
  ["1 250", 1250],
  ["0,125", 0.125],
  ["1e-3", 0.001],
])("the mass %s is %d lb", (text, pounds) => expect(parseMass(text).pounds).toBeCloseTo(pounds, 12));

test.each([
  ["", "notAMass"],
  ["heavy", "notAMass"],
  ["1/0", "notAMass"],
  ["1.2.3", "notAMass"],
  ["2 lb 3", "notAMass"],
  ["1-2", "notAMass"],
  ["-1", "negativeMass"],
  ["−2 kg", "negativeMass"],
  ["3 stone", "unknownUnit"],
  ["1,250", "ambiguousNumber"],
])("the mass %j is refused as %s", (text, reason) =>
  expect(parseMass(text)).toMatchObject({ ok: false, reason }),
);

test("a bare number is in the default unit", () =>
  expect(parseMass("0.45359237", "kg")).toEqual({ ok: true, pounds: 1 }));

test("counts are whole", () => {
  expect(["12", "1,000", "1.250", "1 000 000", "3.0"].map((text) => parseCount(text).value)).toEqual([
    12, 1000, 1250, 1e6, 3,
  ]);
  expect(["1.5", "-1", "x", "1.000"].map((text) => parseCount(text).reason)).toEqual([
    "notACount",
    "notACount",
    "notANumber",
    "ambiguousNumber",
  ]);
});

test("any number reads back from how JavaScript writes it", () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(parseNumber(String(value))).toEqual({ ok: true, value: value || 0 });
    }),
  );
});

test("any text is a mass or a refusal", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."0123456789 .,/½#-eklbgoz".split("")) }), (text) => {
      const parsed = parseMass(text);
      expect(
        parsed.ok ? parsed.pounds >= 0 && Number.isFinite(parsed.pounds) : typeof parsed.reason === "string",
      ).toBe(true);
    }),
    { numRuns: 2000 },
  );
});

test("a total never appears to sit on a threshold that it has passed", () => {
  expect([12.5, 12.51, 12.504, 12.50004].map((mass) => decimalsApart(mass, [12.5, 25]))).toEqual([
    2, 2, 3, 5,
  ]);
});
