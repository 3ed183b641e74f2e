import type { Predicate } from "../protocol/game.js";
import { classOf } from "./values.js";
import { Obstacle } from "./verdict.js";

type Numeric = number | bigint;

const orders: Record<NonNullable<Predicate["relation"]>, (left: Numeric, right: Numeric) => boolean> = {
  equal: (left, right) => left <= right && left >= right,
  unequal: (left, right) => !orders.equal(left, right),
  less: (left, right) => left < right,
  "at-most": (left, right) => left <= right,
  greater: (left, right) => left > right,
  "at-least": (left, right) => left >= right,
};

/** Values of different kinds are an error. They are never equal, so != would always pass. */
export function compare(given: unknown, { name, relation = "equal", value: wanted = null }: Predicate): boolean {
  const actual = given instanceof Date ? given.toJSON() : (given ?? null);
  if (actual === null && wanted !== null) throw new Obstacle("unavailable", `${name} is ${given}.`);
  const isNumeric = typeof actual === "number" || typeof actual === "bigint";
  if (isNumeric && typeof wanted === "number") return orders[relation](actual, wanted);
  if (typeof actual === "bigint" && /^-?\d+$/.test(String(wanted)))
    return orders[relation](actual, BigInt(String(wanted)));
  const isEquality = relation === "equal" || relation === "unequal";
  if (isEquality && (wanted === null || typeof actual === typeof wanted))
    return (actual === wanted) === (relation === "equal");
  throw new Obstacle(
    "invalid",
    `${name} is ${classOf(actual)}, which cannot be compared so with ${JSON.stringify(wanted)}.`,
  );
}
