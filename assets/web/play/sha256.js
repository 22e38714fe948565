// SHA-256, as FIPS 180-4 defines it. Browsers withhold their own from pages on plain http.

/** @type {number[]} */
const PRIMES = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime)) PRIMES.push(n);

/** @param {number} x */
const fraction = (x) => ((x % 1) * 2 ** 32) | 0;
/** @param {number} x @param {number} bits */
const turned = (x, bits) => (x >>> bits) | (x << (32 - bits));

const ROUNDS = PRIMES.map((prime) => fraction(Math.cbrt(prime)));
const FIRST = PRIMES.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));

/** In hexadecimal. @param {string} text */
export function sha256(text) {
  const bytes = new TextEncoder().encode(text);
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  const view = new DataView(padded.buffer);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  view.setUint32(padded.length - 4, 8 * bytes.length);
  let hash = FIRST;
  const words = new Int32Array(64);
  for (let start = 0; start < padded.length; start += 64) {
    let [a, b, c, d, e, f, g, h] = hash;
    for (let i = 0; i < 64; i++) {
      if (i < 16) {
        words[i] = view.getInt32(start + 4 * i);
      } else {
        const [x, y] = [words[i - 15], words[i - 2]];
        const mixed =
          (turned(x, 7) ^ turned(x, 18) ^ (x >>> 3)) + (turned(y, 17) ^ turned(y, 19) ^ (y >>> 10));
        words[i] = words[i - 16] + words[i - 7] + mixed;
      }
      const one =
        h + (turned(e, 6) ^ turned(e, 11) ^ turned(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + words[i];
      const two = (turned(a, 2) ^ turned(a, 13) ^ turned(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      [a, b, c, d, e, f, g, h] = [(one + two) | 0, a, b, c, (d + one) | 0, e, f, g];
    }
    const before = hash;
    hash = [a, b, c, d, e, f, g, h].map((word, i) => (word + before[i]) | 0);
  }
  return hash.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

/** The JSON that app/web/play.py has sealed; nothing if this is not its key. @param {string} sealed @param {string} key @returns {Parsed} */
export function unsealed(sealed, key) {
  let stream = "";
  const letters = [...atob(sealed)].map((letter, at) => {
    if (at % 32 === 0) stream = sha256(JSON.stringify([key, at / 32]));
    return String.fromCharCode(
      letter.charCodeAt(0) ^ Number.parseInt(stream.slice(2 * (at % 32), 2 * (at % 32) + 2), 16),
    );
  });
  try {
    return JSON.parse(letters.join(""));
  } catch {
    return undefined;
  }
}
