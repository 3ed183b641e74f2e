// How the stand-in selects tests and writes their results, by the rules of the Unity Test Framework.

/** A flag's value is the next argument unless that begins with a dash. The last of a repeated flag wins. */
function parseFlags(args) {
  const flags = new Map();
  args.forEach((arg, index) => {
    if (arg.startsWith("-")) flags.set(arg, args[index + 1]?.startsWith("-") ? undefined : args[index + 1]);
  });
  return flags;
}

/** The test with its defaults, and with the suites above it from its assembly down. */
function complete(test) {
  const { name, assembly = "Assembly-CSharp-Editor", mode = "edit", outcome = "passed", categories = [] } = test;
  const fixture = test.fixture ?? name.slice(0, name.split("(")[0].lastIndexOf("."));
  const method = test.method ?? name.slice(fixture.length + 1).split("(")[0];
  const segments = fixture.split("(")[0].split(".").slice(0, -1);
  const suites = [
    { type: "Assembly", name: `${assembly}.dll` },
    ...segments.map((_, index) => ({ type: "TestSuite", name: segments.slice(0, index + 1).join(".") })),
    ...(fixture.includes("(") ? [{ type: "ParameterizedFixture", name: fixture.split("(")[0] }] : []),
    { type: "TestFixture", name: fixture },
    ...(name === `${fixture}.${method}` ? [] : [{ type: "ParameterizedMethod", name: `${fixture}.${method}` }]),
  ];
  return { ...test, assembly, mode, outcome, categories, fixture, method, suites };
}

/** The end-of-text anchors are all that JavaScript spells differently in the expressions that Playproof writes. */
function dotnetRegex(pattern) {
  const anchors = { "\\z": "$", "\\A": "^", $: "(?=\\n?$)" };
  return new RegExp(pattern.replace(/\\.|\$/gs, (token) => anchors[token] ?? token));
}

/** For each flag, how one of its values matches the test itself, and how it matches a suite above it. */
const fields = {
  "-testFilter": (value) => {
    const regex = dotnetRegex(value);
    // The root suite's name counts as empty.
    return {
      own: (test) => regex.test(test.name),
      above: (test) => regex.test("") || test.suites.some(({ name }) => regex.test(name)),
    };
  },
  "-assemblyNames": (value) => ({
    own: (test) => test.assembly.toLowerCase() === value.toLowerCase(),
    above: () => false,
  }),
  "-testCategory": (value) => ({
    own: ({ categories }) =>
      (categories.length ? categories : ["Uncategorized"]).some((each) => dotnetRegex(value).test(each)),
    above: () => false,
  }),
};

/** Values are ORed, `!` excludes, and fields are ANDed. An explicit test needs a direct match of every field. */
function select(tests, mode, flags) {
  const filters = Object.entries(fields).flatMap(([flag, matcher]) => {
    const values = (flags.get(flag) ?? "").split(";").filter(Boolean);
    const included = values.filter((value) => !value.startsWith("!")).map(matcher);
    const excluded = values.filter((value) => value.startsWith("!")).map((value) => matcher(value.slice(1)));
    return values.length > 0 ? [{ included, excluded }] : [];
  });
  const matches = (test) => (value) => value.own(test) || value.above(test);
  const passes = (test) =>
    filters.every(
      ({ included, excluded }) => (!included.length || included.some(matches(test))) && !excluded.some(matches(test)),
    );
  const isNamed = (test) =>
    filters.length > 0 &&
    filters.every(({ included, excluded }) => !excluded.length && included.some(({ own }) => own(test)));
  return tests
    .map(complete)
    .filter((test) => test.mode === mode && passes(test))
    .map((test) => (test.explicit && !isNamed(test) ? { ...test, outcome: "explicit" } : test));
}

const states = {
  passed: { result: "Passed" },
  failed: { result: "Failed" },
  error: { result: "Failed", label: "Error" },
  ignored: { result: "Skipped", label: "Ignored" },
  explicit: { result: "Skipped", label: "Explicit" },
  inconclusive: { result: "Inconclusive" },
};

function element(name, attributes, ...children) {
  const quote = (value) => String(value).replace(/[&<>"\n\r\t]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${quote(value)}"`);
  return `<${name}${pairs.join("")}>\n${children.flat().join("")}</${name}>\n`;
}

const text = (name, value) =>
  value ? `<${name}><![CDATA[${value.replaceAll("]]>", "]]]]><![CDATA[>")}]]></${name}>\n` : "";
const properties = (pairs) =>
  element(
    "properties",
    {},
    pairs.map(([name, value]) => element("property", { name, value })),
  );

function totals(tests) {
  const count = (result) => tests.filter(({ outcome }) => states[outcome].result === result).length;
  const [passed, failed, inconclusive, skipped] = ["Passed", "Failed", "Inconclusive", "Skipped"].map(count);
  return { total: tests.length, passed, failed, inconclusive, skipped };
}

function caseXml({ name, fixture, method, outcome, categories, message, stackTrace, output }) {
  const state = states[outcome];
  const names = {
    name: name.slice(fixture.length + 1),
    fullname: name,
    methodname: method,
    classname: fixture.split("(")[0],
  };
  const why =
    state.result === "Failed"
      ? element("failure", {}, text("message", message ?? "Expected: True"), text("stack-trace", stackTrace))
      : element("reason", {}, text("message", message));
  const own = properties(categories.map((category) => ["Category", category]));
  return element("test-case", { ...names, ...state, duration: "0.002500" }, own, why, text("output", output));
}

function resultsXml(tests, mode, failedTearDowns = {}) {
  const hasFailed = (members) =>
    totals(members).failed > 0 || members.some(({ fixture }) => fixture in failedTearDowns);
  const suiteXml = ({ type, name }, members, depth) => {
    const branches = new Map();
    for (const test of members) {
      const key = test.suites[depth]?.name ?? test;
      if (!branches.has(key)) branches.set(key, []);
      branches.get(key).push(test);
    }
    const children = [...branches.values()].map((branch) =>
      branch[0].suites[depth] ? suiteXml(branch[0].suites[depth], branch, depth + 1) : caseXml(branch[0]),
    );
    const tearDown = type === "TestFixture" && failedTearDowns[name];
    const failed = type === "ParameterizedMethod" ? totals(members).failed > 0 : hasFailed(members);
    const state = tearDown
      ? { ...states.error, site: "TearDown" }
      : failed
        ? { result: "Failed", site: "Child" }
        : states.passed;
    const message = tearDown ? `TearDown : ${tearDown}` : "One or more child tests had errors";
    const fullname = type === "Assembly" ? `/project/Library/ScriptAssemblies/${name}` : name;
    return element(
      "test-suite",
      { type, name, fullname, ...state, ...totals(members) },
      properties(type === "Assembly" ? [["platform", mode === "edit" ? "EditMode" : "PlayMode"]] : []),
      failed ? element("failure", {}, text("message", message)) : "",
      children,
    );
  };
  const run = {
    id: 2,
    result: hasFailed(tests) ? "Failed(Child)" : "Passed",
    ...totals(tests),
    "engine-version": "3.5.0.0",
    duration: "0,25",
  };
  const root = suiteXml({ type: "TestSuite", name: "Game" }, tests, 0);
  return `<?xml version="1.0" encoding="utf-8"?>\n${element("test-run", run, root).trimEnd()}`;
}

module.exports = { parseFlags, resultsXml, select };
