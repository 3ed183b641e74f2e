/** For a look at something that may be absent, unreadable or gone at any moment. */
export function orUndefined<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
