/** What each folder of src may import, besides itself, shared and protocol. */
const layers = [
  {
    name: "cli-is-a-thin-view",
    from: "cli",
    to: ["operations", "mcp", "http"],
    why: "What the CLI does itself, other views lack.",
  },
  { name: "mcp-is-a-thin-view", from: "mcp", to: ["operations"], why: "What MCP does itself, other views lack." },
  { name: "http-is-a-thin-view", from: "http", to: ["operations"], why: "What HTTP does itself, other views lack." },
  {
    name: "operations-know-no-view",
    from: "operations",
    to: ["run", "scenario", "audit", "report", "game", "changes", "headless", "editor", "packages", "project"],
    why: "An operation is defined once and must behave the same from every view.",
  },
  {
    name: "run-only-routes",
    from: "run",
    to: ["changes", "headless", "editor", "packages", "project"],
    why: "A run is a stream of events and does not know who reads it.",
  },
  {
    name: "scenario-drives-a-game",
    from: "scenario",
    to: ["game", "project", "bridge"],
    why: "A scenario must work wherever the game runs.",
  },
  {
    name: "game-only-launches",
    from: "game",
    to: ["headless", "editor", "project", "bridge", "bridge-server"],
    why: "A game session does not know what it is used for.",
  },
  { name: "conformance-drives-a-game", from: "conformance", to: ["game"], why: "It must judge every bridge alike." },
  { name: "bridge-stands-alone", from: "bridge", to: [], why: "It runs inside the user's game." },
  { name: "bridge-server-only-serves", from: "bridge-server", to: ["bridge"], why: "It runs inside the user's game." },
  {
    name: "audit-only-gathers-facts",
    from: "audit",
    to: ["run", "headless", "project"],
    why: "An audit must work with no Unity and no running game.",
  },
  {
    name: "headless-stands-alone",
    from: "headless",
    to: ["content", "project"],
    why: "Back ends must not know each other.",
  },
  {
    name: "content-only-reads",
    from: "content",
    to: ["project"],
    why: "What an asset holds does not depend on who asks.",
  },
  {
    name: "changes-needs-no-compiler",
    from: "changes",
    to: ["project"],
    why: "What an edit affects must be known for a commit that was never compiled.",
  },
  { name: "editor-stands-alone", from: "editor", to: ["project"], why: "Back ends must not know each other." },
  { name: "packages-only-fetches", from: "packages", to: ["project"], why: "A run must not depend on who fetched." },
  { name: "project-is-plain-data", from: "project", to: [], why: "Every back end reads the same project model." },
  {
    name: "report-only-reads-results",
    from: "report",
    to: [],
    why: "A reporter must not be able to change a verdict.",
  },
  {
    name: "foundations-import-nothing",
    from: "(shared|protocol)",
    to: [],
    why: "They sit beneath every other folder.",
  },
];

export default {
  forbidden: [
    ...layers.map(({ name, from, to, why }) => ({
      name,
      comment: why,
      from: { path: `^src/${from}/` },
      to: { path: "^src/", pathNot: `^src/(${[from, ...to, "shared", "protocol"].join("|")})/` },
    })),
    {
      name: "every-folder-has-a-layer",
      comment: "A folder that is missing from the table above would be free to import anything.",
      from: { path: "^src/[^/]+/", pathNot: `^src/(${layers.map(({ from }) => from).join("|")})/` },
      to: {},
    },
    {
      name: "page-runs-in-a-browser",
      comment: "The script of the HTML report has neither Node's modules nor any package.",
      from: { path: "^src/report/html/page/" },
      to: { pathNot: "^src/", reachable: true },
    },
    {
      name: "bridge-runs-in-a-browser",
      comment: "A page has no module of Node's.",
      from: { path: "^src/bridge/" },
      to: { dependencyTypes: ["core"] },
    },
    {
      name: "bridge-has-no-dependencies",
      comment: "It must add nothing to a game. The protocol's schemas need zod, so it takes only their types.",
      from: { path: "^src/bridge(-server)?/" },
      to: { path: "node_modules|^src/protocol/game\\.ts", dependencyTypesNot: ["type-only"] },
    },
    {
      name: "no-cycles",
      comment: "Modules in a cycle cannot be understood, tested or loaded one at a time.",
      from: {},
      to: { circular: true },
    },
    {
      name: "imports-resolve",
      comment: "An import that cannot be followed escapes every other rule.",
      from: {},
      to: { couldNotResolve: true },
    },
    {
      name: "product-uses-only-its-dependencies",
      comment: "A user's install has no development or undeclared packages.",
      from: { path: "^src/" },
      to: { dependencyTypes: ["npm-dev", "npm-no-pkg", "npm-unknown"], dependencyTypesNot: ["npm-peer"] },
    },
  ].map((rule) => ({ severity: "error", ...rule })),
  options: {
    doNotFollow: { path: "node_modules" },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: "tsconfig.json" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
