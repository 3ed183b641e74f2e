export { type FixtureOptions, type ScenarioFixtures, scenarios } from "./scenario/vitest.js";
