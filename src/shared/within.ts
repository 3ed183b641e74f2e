export const PENDING = Symbol("pending");

/** The promise's value if it comes in time. The work behind it goes on. */
export async function within<Value>(promise: Promise<Value>, ms: number): Promise<Value | typeof PENDING> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<typeof PENDING>((resolve) => {
    timer = setTimeout(resolve, ms, PENDING);
  });
  return Promise.race([promise, late]).finally(() => clearTimeout(timer));
}
