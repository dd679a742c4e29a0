// Links into the page name what they lead to, and not where it stands, so that they also hold in
// the next run's report:
//
//   #method=com.acme.Mixer::mix(int[],int[])&case=add&jdk=21&finding=new-lock:monitor&tab=code

/** @param {Record<string, string | number | null | undefined | false>} fields */
function fragmentOf(fields) {
  const pairs = Object.entries(fields).filter(([, value]) => value);
  const query = new URLSearchParams(pairs.map(([key, value]) => [key, String(value)]));
  return `#${String(query).replace(/%(3A|2C|24|28|29|5B|5D|7E)/g, decodeURIComponent)}`;
}

/** @param {Method} method */
function methodKey({ name, parameters, osr }) {
  return `${name}${parameters.replaceAll(", ", ",")}${osr ? ":osr" : ""}`;
}

/**
 * A loop's subject ends with a bytecode index, which any edit moves.
 * @param {Method} method
 */
function findingKeys(method) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return method.findings.map(({ rule, subject }) => {
    const key = subject ? `${rule}:${subject.replace(/@\d+$/, "")}` : rule;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count > 1 ? `${key}~${count}` : key;
  });
}

/**
 * Numbers the methods that nothing else tells apart, as those of two steps of a bisection.
 * @param {Method[]} methods
 */
export function numberNamesakes(methods) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const method of methods) {
    const key = JSON.stringify([methodKey(method), method.case, method.release]);
    method.namesake = counts.get(key) ?? 0;
    counts.set(key, method.namesake + 1);
  }
}

/**
 * @param {Method} method
 * @param {Finding} [finding]
 */
export function linkTo(method, finding) {
  return fragmentOf({
    method: methodKey(method),
    case: method.case,
    jdk: method.release,
    n: method.namesake && method.namesake + 1,
    finding: finding && findingKeys(method)[method.findings.indexOf(finding)],
  });
}

/** @param {string} tab */
export function noteTabInAddress(tab) {
  const fields = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  history.replaceState(history.state, "", fragmentOf({ ...fields, tab }));
}

/**
 * The method that fits best. Its case, its JDK and even its parameters may have changed.
 * @param {Method[]} methods
 * @param {URLSearchParams} fields
 */
function likeliestMethod(methods, fields) {
  const wanted = fields.get("method") ?? "";
  const scoreOf = (/** @type {Method} */ method) =>
    8 * Number(methodKey(method) === wanted) +
    4 * Number((method.case ?? null) === fields.get("case")) +
    2 * Number(method.release === Number(fields.get("jdk"))) +
    Number((method.namesake ?? 0) + 1 === Number(fields.get("n") ?? 1));
  const namesakes = methods.filter(({ name }) => name === wanted.replace(/\(.*/s, ""));
  return namesakes.sort((a, b) => scoreOf(b) - scoreOf(a))[0];
}

/**
 * @param {PageData} page
 * @returns {Destination}
 */
export function destinationIn(page) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const [name, key, tab] = ["method", "finding", "tab"].map((field) => fields.get(field));
  if (!name) {
    // A table of one row would only be in the way.
    const isAlone = page.tallies && !page.places && page.methods.length === 1;
    return isAlone && !fields.has("overview") ? { method: page.methods[0], tab } : {};
  }
  const method = likeliestMethod(page.methods, fields);
  if (!method) return { apology: `The link is to ${name}, which this report does not have.` };
  const rule = key?.split(/[:~]/)[0];
  const finding =
    method.findings[findingKeys(method).indexOf(key ?? "")] ??
    method.findings.find((one) => one.rule === rule);
  if (rule && !finding)
    return { method, tab, apology: `The link is to a ${rule} finding, which is no longer here.` };
  return { method, finding, tab };
}
