/** Raise it with every change that the other side would misread. It stands alone, since the TypeScript bridge has no zod. */
export const protocolVersion = 1;
