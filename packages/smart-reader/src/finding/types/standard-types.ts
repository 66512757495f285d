// The element and return types of the standard libraries' collections and wrappers, recognised by name alone.
import { type External, type ExternalMethod, external, UNKNOWN, type Value } from "./values.ts";

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Generic types that are treated as their first type argument: `Promise<Job>` and `Box<Job>` have `Job`'s members. */
const WRAPPERS = setOf(`Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit Exclude Extract
	InstanceType Optional Type type Final ClassVar Annotated Awaitable Task ValueTask Nullable Box Rc Arc Pin Option Result
	Some Ok Poll Cow Ref RefMut RefCell Mutex RwLock MutexGuard NonNull ManuallyDrop`);
const MAPS = /(?:Map|Mapping|Record|Dictionary|[Dd]ict)$/;
const COLLECTIONS =
	/(?:Array|[Ll]ist|[Ss]et|Vec|[Dd]eque|Queue|Stack|Sequence|Collection|Iterable|Iterator|Generator|Enumerable|Stream|[Tt]uple)$/;

const RETURNS_ELEMENT =
	setOf(`get at pop shift find findLast peek poll first last next remove take deref unwrap expect lock
	borrow borrow_mut get_mut get_ref as_ref as_mut unwrap_or unwrap_or_else orElse orElseThrow getOrDefault setdefault
	popleft pop_front pop_back First FirstOrDefault Last Single SingleOrDefault Dequeue Pop Peek`);
const RETURNS_SAME_TYPE =
	setOf(`filter slice splice concat sort reverse toSorted toReversed copy clone cloned iter iter_mut
	into_iter drain rev stream iterator toList toArray catch finally Where OrderBy ToList ToArray ConfigureAwait`);
const RETURNS_CALLBACK_RESULTS = setOf("map then Select");
/** Functions that return their first argument, or a collection of its elements. */
const RETURNS_ARGUMENT =
	setOf(`Array.from Promise.resolve Object.freeze Object.assign Object.create structuredClone sorted
	reversed list set tuple iter copy.copy copy.deepcopy Arc.clone Rc.clone`);

export const isWrapper = ({ name, args }: External): boolean => WRAPPERS.has(name) && args.length > 0;

const holdsValues = ({ name }: External): boolean => WRAPPERS.has(name) || MAPS.test(name) || COLLECTIONS.test(name);

/** A collection, a string or a number, whose members are all its own. */
export const isPlainValue = (value: External): boolean =>
	holdsValues(value) || /^(?:primitive|string|int|bool)$/.test(value.name);

export const isKnownFunction = (name: string): boolean => RETURNS_ARGUMENT.has(name) || WRAPPERS.has(name);

/** On a `Promise<Job>`, `then` is the wrapper's own method, while `run` is taken for a member of `Job`. */
export const isOwnMethod = (name: string): boolean =>
	RETURNS_ELEMENT.has(name) || RETURNS_SAME_TYPE.has(name) || RETURNS_CALLBACK_RESULTS.has(name);

export function elementOf(of: External, index?: number): Value[] {
	const { name, args } = of;
	if (!holdsValues(of)) return UNKNOWN;
	if (/^tuple$/i.test(name)) return args[index ?? -1] ?? args.flat();
	return (MAPS.test(name) ? args.at(-1) : args[0]) ?? UNKNOWN;
}

const keyValuePairOf = (of: External): Value[] =>
	external("tuple", (MAPS.test(of.name) && of.args[0]) || UNKNOWN, elementOf(of));

/** A loop over a map yields its keys in Python, and `[key, value]` entries in other languages. */
export function iterationOf(of: External, family: string): Value[] {
	if (!MAPS.test(of.name)) return elementOf(of);
	return family === "python" ? (of.args[0] ?? UNKNOWN) : keyValuePairOf(of);
}

/** A collection's method takes an element, as in `jobs.push(job)`, or a callback, as in `jobs.map((job) => …)`. */
export function parameterOfMethod({ of, name }: ExternalMethod): Value[] {
	if (!holdsValues(of)) return UNKNOWN;
	const element = elementOf(of);
	const parameters = name === "reduce" ? [UNKNOWN, element] : /sort/i.test(name) ? [element, element] : [element];
	return [...element, { kind: "callback", parameters }];
}

/** The types of a call's first argument, of its elements, and of its result if it is a function. Each is lazy. */
interface FirstArgument {
	values(): Promise<Value[]>;
	elements(): Promise<Value[]>;
	result(): Promise<Value[]>;
}

export async function resultOfMethod({ of, name }: ExternalMethod, first: FirstArgument): Promise<Value[]> {
	const qualified = `${of.name}.${name}`;
	if (RETURNS_ARGUMENT.has(qualified)) return first.values();
	if (qualified === "Object.values") return external("list", await first.elements());
	if (qualified === "Object.entries") return external("list", external("tuple", UNKNOWN, await first.elements()));
	if (name === "new") return WRAPPERS.has(of.name) ? external(of.name, await first.values()) : [of];
	if (!holdsValues(of)) return UNKNOWN;
	if (RETURNS_ELEMENT.has(name)) return elementOf(of);
	if (RETURNS_SAME_TYPE.has(name)) return [of];
	if (RETURNS_CALLBACK_RESULTS.has(name)) return external(of.name, await first.result());
	if (/^values(?:_mut)?$/.test(name)) return external("list", elementOf(of));
	if (/^key(?:s|Set)$/.test(name)) return external("list", of.args[0] ?? UNKNOWN);
	return /^(?:entries|items|enumerate)$/.test(name) ? external("list", keyValuePairOf(of)) : UNKNOWN;
}

/** The result of calling an external name, which is a constructor if it starts like a class's name. */
export async function resultOfFunction(callee: External, first: FirstArgument): Promise<Value[]> {
	const { name, args } = callee;
	if (RETURNS_ARGUMENT.has(name)) return first.values();
	if (args.length > 0) return [callee];
	if (WRAPPERS.has(name)) return external(name, await first.values());
	if (COLLECTIONS.test(name)) return external(name, await first.elements());
	return /^[A-Z]/.test(name) && name !== "Proxy" ? [callee] : UNKNOWN;
}
