// What the collections and wrappers of the languages' standard libraries do with the values in them.
import { type External, type ExternalMethod, external, UNKNOWN, type Value } from "./values.ts";

const setOf = (words: string): Set<string> => new Set(words.split(/\s+/));

/** Types whose content is used as if it were the value itself, or after no more than an `await` or a `?`. */
const WRAPPERS = setOf(`Promise PromiseLike Awaited Readonly Partial Required NonNullable Pick Omit Exclude Extract
	InstanceType Optional Type type Final ClassVar Annotated Awaitable Task ValueTask Nullable Box Rc Arc Pin Option Result
	Some Ok Poll Cow Ref RefMut RefCell Mutex RwLock MutexGuard NonNull ManuallyDrop`);
const MAPS = /(?:Map|Mapping|Record|Dictionary|[Dd]ict)$/;
const COLLECTIONS =
	/(?:Array|[Ll]ist|[Ss]et|Vec|[Dd]eque|Queue|Stack|Sequence|Collection|Iterable|Iterator|Generator|Enumerable|Stream|[Tt]uple)$/;

const GIVES_CONTENT =
	setOf(`get at pop shift find findLast peek poll first last next remove take deref unwrap expect lock
	borrow borrow_mut get_mut get_ref as_ref as_mut unwrap_or unwrap_or_else orElse orElseThrow getOrDefault setdefault
	popleft pop_front pop_back First FirstOrDefault Last Single SingleOrDefault Dequeue Pop Peek`);
const GIVES_SAME = setOf(`filter slice splice concat sort reverse toSorted toReversed copy clone cloned iter iter_mut
	into_iter drain rev stream iterator toList toArray catch finally Where OrderBy ToList ToArray ConfigureAwait`);
const GIVES_CALLBACK_RESULT = setOf("map then Select");
/** Functions that return their first argument, or a collection of its elements. */
const PASSES_ON = setOf(`Array.from Promise.resolve Object.freeze Object.assign Object.create structuredClone sorted
	reversed list set tuple iter copy.copy copy.deepcopy Arc.clone Rc.clone`);

export const isWrapper = ({ name, args }: External): boolean => WRAPPERS.has(name) && args.length > 0;

const holdsValues = ({ name }: External): boolean => WRAPPERS.has(name) || MAPS.test(name) || COLLECTIONS.test(name);

/** A collection, a string or a number, whose members are all its own. */
export const isPlainValue = (value: External): boolean =>
	holdsValues(value) || /^(?:primitive|string|int|bool)$/.test(value.name);

export const isKnownFunction = (name: string): boolean => PASSES_ON.has(name) || WRAPPERS.has(name);

/** Whether the member of a wrapper is its own, and not its content's. */
export const isOwnMethod = (name: string): boolean =>
	GIVES_CONTENT.has(name) || GIVES_SAME.has(name) || GIVES_CALLBACK_RESULT.has(name);

export function elementOf(of: External, index?: number): Value[] {
	const { name, args } = of;
	if (!holdsValues(of)) return UNKNOWN;
	if (/^tuple$/i.test(name)) return args[index ?? -1] ?? args.flat();
	return (MAPS.test(name) ? args.at(-1) : args[0]) ?? UNKNOWN;
}

const entryOf = (of: External): Value[] =>
	external("tuple", (MAPS.test(of.name) && of.args[0]) || UNKNOWN, elementOf(of));

/** A loop over one of Python's maps yields its keys, and over any other its entries. */
export function iterationOf(of: External, family: string): Value[] {
	if (!MAPS.test(of.name)) return elementOf(of);
	return family === "python" ? (of.args[0] ?? UNKNOWN) : entryOf(of);
}

/** What a method takes: a value such as the collection holds, or a function of such values. */
export function parameterOfMethod({ of, name }: ExternalMethod): Value[] {
	if (!holdsValues(of)) return UNKNOWN;
	const element = elementOf(of);
	const parameters = name === "reduce" ? [UNKNOWN, element] : /sort/i.test(name) ? [element, element] : [element];
	return [...element, { kind: "callback", parameters }];
}

/** What a call needs to know of its first argument. Each is worked out only if it matters. */
interface FirstArgument {
	values(): Promise<Value[]>;
	elements(): Promise<Value[]>;
	result(): Promise<Value[]>;
}

export async function resultOfMethod({ of, name }: ExternalMethod, first: FirstArgument): Promise<Value[]> {
	const qualified = `${of.name}.${name}`;
	if (PASSES_ON.has(qualified)) return first.values();
	if (qualified === "Object.values") return external("list", await first.elements());
	if (qualified === "Object.entries") return external("list", external("tuple", UNKNOWN, await first.elements()));
	if (name === "new") return WRAPPERS.has(of.name) ? external(of.name, await first.values()) : [of];
	if (!holdsValues(of)) return UNKNOWN;
	if (GIVES_CONTENT.has(name)) return elementOf(of);
	if (GIVES_SAME.has(name)) return [of];
	if (GIVES_CALLBACK_RESULT.has(name)) return external(of.name, await first.result());
	if (/^values(?:_mut)?$/.test(name)) return external("list", elementOf(of));
	if (/^key(?:s|Set)$/.test(name)) return external("list", of.args[0] ?? UNKNOWN);
	return /^(?:entries|items|enumerate)$/.test(name) ? external("list", entryOf(of)) : UNKNOWN;
}

/** The result of calling an external name, which is a constructor if it starts like a class's name. */
export async function resultOfFunction(callee: External, first: FirstArgument): Promise<Value[]> {
	const { name, args } = callee;
	if (PASSES_ON.has(name)) return first.values();
	if (args.length > 0) return [callee];
	if (WRAPPERS.has(name)) return external(name, await first.values());
	if (COLLECTIONS.test(name)) return external(name, await first.elements());
	return /^[A-Z]/.test(name) && name !== "Proxy" ? [callee] : UNKNOWN;
}
