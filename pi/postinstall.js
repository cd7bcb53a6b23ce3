// Builds the binary while pi installs or updates the package, so that the first prompt need not wait.
// It never fails: pi would cancel the install.

import { findBinary, missingBinary } from "./binary.js";

// pi installs without development dependencies, which npm marks so. A developer has `make build`.
if (process.env.NODE_ENV === "production") {
  try {
    const binary = await findBinary();
    if (!binary) console.error(missingBinary);
    await binary?.build?.();
  } catch (error) {
    console.error(`${missingBinary}\n${String(error)}`);
  }
}
