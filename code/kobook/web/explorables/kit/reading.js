// Reads a number as a student types it, and judges it against a checked value.

/**
 * @typedef {object} Reading
 * @property {number} value
 * @property {number} step The place of the last digit; 0 for a fraction, which is exact.
 * @property {boolean} percent
 */
/** @typedef {{ value: number, printed: string, tolerance: number, unit: string }} Key */
/** @typedef {"right" | "rough" | "wrong" | "unreadable"} Verdict */

const DECIMAL = String.raw`(?:(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+)`;
const pattern = (/** @type {string} */ text) =>
  new RegExp(
    `^${text.replaceAll("#", DECIMAL).replaceAll(" ", String.raw`\s*`)}$`,
    "i",
  );
const FRACTION = pattern("(#) / (#)");
const KOREAN_FRACTION = pattern("(#) 분의 (#)");
const POWER = pattern(String.raw`(?:(#)e|(?:(#) [×x*·] )?10 \^ )([+-]?\d+)`);
const MYRIADS = pattern("(?:(#) 조)? (?:(#) 억)? (?:(#) 만)? (#)?");
const MYRIAD_SIZES = [1e12, 1e8, 1e4, 1];
const COUNTERS = ["개", "가지", "장", "명", "번", "회", "칸"];
const DEGREES = ["°", "도"];
const ENOUGH_DIGITS = 3; // of a decimal, when the book prints a fraction

/**
 * Not NFKC throughout, which would turn 2² into 22 and 1½ into 11/2.
 * @param {string} text
 */
function tidy(text) {
  return text
    .normalize("NFC")
    .replace(/[¼-¾⅐-⅞]/g, (fraction) => ` ${fraction.normalize("NFKC")} `)
    .replace(/[⁻⁺]?[⁰¹²³⁴-⁹]+/g, (power) => `^${power.normalize("NFKC")}`)
    .replace(/[！-～]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .replace(/⁄/g, "/")
    .replace(/^\s*약|\.\s*$/g, "")
    .trim();
}

/** @param {string} digits @param {number} scale */
function decimal(digits, scale = 1) {
  const places = digits.split(".")[1]?.length ?? 0;
  return {
    value: Number(digits.replaceAll(",", "")) * scale,
    step: scale / 10 ** places,
  };
}

/** @param {string} above @param {string} below */
function fraction(above, below) {
  return { value: decimal(above).value / decimal(below).value, step: 0 };
}

/** @param {string} text */
function magnitude(text) {
  const [slashed, spoken, power, groups] = [
    FRACTION,
    KOREAN_FRACTION,
    POWER,
    MYRIADS,
  ].map((form) => form.exec(text));
  if (slashed) return fraction(slashed[1], slashed[2]);
  if (spoken) return fraction(spoken[2], spoken[1]);
  if (power) return decimal(power[1] ?? power[2] ?? "1", 10 ** Number(power[3]));
  if (!text || !groups) return null;
  return groups
    .slice(1)
    .flatMap((digits, index) => (digits ? [decimal(digits, MYRIAD_SIZES[index])] : []))
    .reduce((sum, group) => ({ value: sum.value + group.value, step: group.step }));
}

/**
 * @param {string} typed
 * @param {string} unit May follow the number, as may any plain counter.
 * @returns {Reading | null}
 */
export function read(typed, unit = "") {
  const text = tidy(typed);
  const units = DEGREES.includes(unit) ? DEGREES : [unit];
  const percent = /%|퍼센트|프로/.exec(text)?.[0];
  const ending = [percent, ...units, ...COUNTERS].find(
    (end) => end && text.endsWith(end),
  );
  const signed = text.slice(0, text.length - (ending?.length ?? 0));
  const number = magnitude(signed.replace(/^[+-]/, "").trim());
  if (!number || !Number.isFinite(number.value)) return null;
  const sign = signed.startsWith("-") ? -1 : 1;
  const reading = { value: sign * number.value, step: number.step, percent: false };
  return percent ? asPercent(reading) : reading;
}

/** @param {Reading} reading @returns {Reading} */
function asPercent({ value, step }) {
  return { value: value / 100, step: step / 100, percent: true };
}

/** Equal but for floating-point error. @param {number} a @param {number} b */
function same(a, b) {
  return Math.abs(a - b) <= 1e-14 * Math.max(Math.abs(a), Math.abs(b));
}

/** Ties go away from zero, as in the book. @param {number} value @param {number} step */
function rounded(value, step) {
  const steps = Number((Math.abs(value) / step).toPrecision(15));
  return Math.sign(value) * Math.round(steps) * step;
}

/**
 * @param {Reading} typed @param {Reading} printed
 * @param {number} value @param {number} tolerance
 * @returns {Verdict}
 */
function compare(typed, printed, value, tolerance) {
  if (same(typed.value, printed.value) || same(typed.value, value)) return "right";
  if (Math.abs(typed.value - value) <= tolerance) return "right";
  if (!typed.step || !same(typed.value, rounded(value, typed.step))) return "wrong";
  const digits = String(Math.round(Math.abs(typed.value) / typed.step)).length;
  if (printed.step ? typed.step < printed.step : digits >= ENOUGH_DIGITS)
    return "right";
  return digits > 1 ? "rough" : "wrong";
}

/**
 * Right is the value, or its rounding to the printed place or any finer one.
 * Rough is a coarser rounding. A share may be given in per cent without the sign.
 * @param {string} text @param {Key} key
 * @returns {Verdict}
 */
export function judge(text, key) {
  const typed = read(text, key.unit);
  const signOutside = key.unit === "%";
  const printed = read(key.printed + (signOutside ? "%" : ""));
  if (!typed || !printed) return "unreadable";
  const scale = signOutside ? 100 : 1;
  const readings =
    printed.percent && !typed.percent ? [typed, asPercent(typed)] : [typed];
  const verdicts = readings.map((reading) =>
    compare(reading, printed, key.value / scale, key.tolerance / scale),
  );
  if (verdicts.includes("right")) return "right";
  return verdicts.includes("rough") ? "rough" : "wrong";
}
