import { z } from "zod";

// Timers, in Node and in .NET, take at most a signed 32-bit count.
const longestWait = 2 ** 31 - 1;
const wholeMilliseconds = `expected a whole number of milliseconds from 1 to ${longestWait}`;
export const milliseconds = z.int(wholeMilliseconds).min(1, wholeMilliseconds).max(longestWait, wholeMilliseconds);
