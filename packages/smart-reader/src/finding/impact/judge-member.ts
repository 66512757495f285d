// Judges by the receiver's type whether `job.run` means the target `Job.run`. judge-mention.ts defines the terms.
import type { MemberMention } from "@pi-lean/core/outline";
import { getOrInsert } from "@pi-lean/core/text";
import { type Definition, definitionsAround, parentOf } from "../facts/definitions.ts";
import type { Source } from "../facts/read-facts.ts";
import type { NameResolver } from "../links/resolve-name.ts";
import type { QuestionContext } from "../repository/question.ts";
import { openSource } from "../repository/sources.ts";
import { createEvaluator } from "../types/evaluate.ts";
import { isPlainValue } from "../types/standard-types.ts";
import type { TypedFiles } from "../types/typed-files.ts";
import { collect, type Declared, type External, identityOf, type TypedFile, type Value } from "../types/values.ts";
import { CONSTRUCTOR, type MemberEvidence, nameOf, ownerOf, type TargetSymbol, type Verdict } from "./judge-mention.ts";

/** Structural typing is checked on at most this many of an interface's members. */
const MAX_COMPARED_MEMBERS = 8;

interface Member {
	name: string;
	isMethod: boolean;
	/** The type or extension that declares the member, and then the supertypes whose member it overrides or implements. */
	owners: Declared[];
	/** The owner's name, then those of its external supertypes. A receiver of such a type may be the owner. */
	typeNames: string[];
}

export const isMember = (target: TargetSymbol): boolean => target.path.length > 1 && !CONSTRUCTOR.test(nameOf(target));

export function createMemberJudge(context: QuestionContext, files: TypedFiles, resolver: NameResolver, family: string) {
	const { receiversOf, findMember, extendedTypeOf } = createEvaluator(files, resolver, family);
	const described = new Map<TargetSymbol, ReturnType<typeof describe>>();

	async function describe(target: TargetSymbol, readsTypes: boolean) {
		const name = nameOf(target);
		const source = await openSource(context, target.file);
		const definitions = source?.definitions ?? [];
		const isTarget = (each?: Definition) =>
			each && [each.path, ...each.aliases].some((path) => path.join() === target.path.join());
		const definition = definitions.find(isTarget);
		const ownerKind = parentOf(definitions, definition)?.kind;
		const isOfType = ownerKind === "type" || ownerKind === "impl" || (family === "c" && ownerKind !== "module");
		const file = source && readsTypes ? await files.withMentions(source) : undefined;
		// The declaration is looked for among all mentions, since `Job.prototype.stop = …` declares by an access.
		const declaration = file?.mentions.find(
			({ offset }) => source?.text.startsWith(name, offset) && isTarget(definitionsAround(definitions, offset)[0]),
		);
		const types = file && declaration ? await receiversOf(file, declaration.receiver) : [];
		const searches = await collect(types, async (type) =>
			type.kind === "type" ? [await findMember(type, name, true)] : [],
		);
		const owners = searches.flatMap((search) => search.owners);
		const bases = searches.flatMap(({ opaqueBases }) =>
			opaqueBases.flatMap((base) => (base.kind === "external" ? base.name : [])),
		);
		const member = { name, owners, typeNames: [ownerOf(target), ...bases], isMethod: definition?.kind === "function" };
		return { isOfType, member: owners.length > 0 ? member : undefined };
	}

	/** Structural typing, as in TypeScript and Go: whether `type` has the members of an interface, the second argument. */
	async function mayFit(type: Declared, { term }: Declared): Promise<boolean> {
		if (!term.isStructural) return false;
		const names = [...new Set(term.members?.map(([name]) => name))].slice(0, MAX_COMPARED_MEMBERS);
		const [fullType] = await extendedTypeOf(type);
		if (fullType?.kind !== "type") return true;
		const present = await collect(names, async (name) => (await findMember(fullType, name)).owners.slice(0, 1));
		// Outside Go, some members may be optional, so a majority is enough.
		return family === "go" ? present.length === names.length : present.length > names.length / 2;
	}

	async function judgeExternal(receiver: External, member: Member): Promise<Verdict> {
		if (member.typeNames.includes(receiver.name)) return "possible";
		if (isPlainValue(receiver)) return "other";
		// In Go, the receiver may be an interface that the owner satisfies. A generic like `Mocked<Job>` may forward calls.
		const ofTypeArguments = await collect(receiver.args.flat(), async (each) => [await judgeReceiver(each, member)]);
		return (family === "go" && member.isMethod) || ofTypeArguments.includes("direct") ? "possible" : "other";
	}

	async function judgeReceiver(receiver: Value, member: Member): Promise<Verdict> {
		if (receiver.kind === "module") return "other";
		if (receiver.kind === "external") return judgeExternal(receiver, member);
		if (receiver.kind !== "type") return "possible";
		const { owners, opaqueBases } = await findMember(receiver, member.name, true);
		if (owners.some((owner) => member.owners.some((each) => identityOf(each) === identityOf(owner)))) return "direct";
		// An unknown supertype may be the owner. So may an external one with the owner's name, by an unresolved import.
		const mayBeOwner = (base: Value) =>
			base.kind === "external"
				? base.name === member.typeNames[0]
				: base.kind !== "callback" && base.kind !== "function";
		if (opaqueBases.some(mayBeOwner)) return "possible";
		const [receiverOwner] = owners;
		const [targetOwner] = member.owners;
		// Except in Rust, a member that the receiver does not declare is taken to come from an external supertype.
		if (!receiverOwner || !targetOwner) return opaqueBases.length > 0 && family !== "rust" ? "other" : "possible";
		const fits = (await mayFit(targetOwner, receiverOwner)) || (await mayFit(receiver, targetOwner));
		return fits ? "possible" : "other";
	}

	async function judge(file: TypedFile, { receiver, role }: MemberMention, member: Member) {
		const receivers = await receiversOf(file, receiver);
		const verdicts = await collect(receivers, async (each) =>
			each.kind === "callback" ? [] : [await judgeReceiver(each, member)],
		);
		if (verdicts.includes("direct")) return "direct";
		// A name with no receiver means the innermost type around it that has such a member. That type is listed first.
		if (role === "bare" && verdicts[0] === "other") return "other";
		return verdicts.length === 0 || verdicts.includes("possible") ? "possible" : "other";
	}

	/** Judges each mention of the target in one file. Without `readsTypes`, the result has no verdicts. */
	return async function evidenceIn(source: Source, target: TargetSymbol, readsTypes: boolean): Promise<MemberEvidence> {
		const { isOfType, member } = await getOrInsert(described, target, () => describe(target, readsTypes));
		const file = member && (await files.withMentions(source));
		if (!member || !file) return { isOfType };
		const verdicts = new Map<number, Verdict>(file.unparsed.map((offset) => [offset, "possible"]));
		for (const mention of file.mentions)
			if (source.text.startsWith(member.name, mention.offset))
				verdicts.set(mention.offset, await judge(file, mention, member));
		return { isOfType, verdicts, isMethod: member.isMethod };
	};
}
