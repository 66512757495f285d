import { type Offer, type Section, sizeOf } from "../sections/section.ts";

interface Claim {
	offer: Offer;
	granted: number;
	section?: Section;
}

/**
 * Sections for as many of the first offers as `room` holds at their floors. What is over is shared equally,
 * and what one offer cannot use goes to the others.
 */
export function shareRoom(offers: readonly Offer[], room: number): Section[] {
	let spare = room;
	const claims: Claim[] = [];
	for (const offer of offers) {
		if (offer.floor > spare) break;
		spare -= offer.floor;
		claims.push({ offer, granted: 0 });
	}
	// Less than is worth showing is still better than a call that does not advance.
	if (claims.length === 0) return offers.slice(0, 1).flatMap((offer) => offer.within(room) ?? []);

	function grant(claim: Claim, held: number, extra: number): Section {
		const section = (held + extra > claim.granted && claim.offer.within(held + extra)) || claim.section;
		if (!section) throw new Error("bulk_read could not lay out a file in the room that it asked for");
		Object.assign(claim, { granted: held + extra, section });
		spare += held - sizeOf(section);
		return section;
	}
	const appetite = ({ offer: { best, floor } }: Claim) => Math.min(best, room) - floor;
	let level: number | undefined;
	for (const [served, claim] of claims.toSorted((a, b) => appetite(a) - appetite(b)).entries()) {
		const share = level ?? Math.floor(spare / (claims.length - served));
		// From the first that wants more than its share, all get that share: what it leaves is not the next one's.
		if (appetite(claim) > share) level = share;
		grant(claim, claim.offer.floor, share);
	}
	// Sections come in steps, so some room is usually left. The first asked for are first to step up.
	return claims.map((claim) => grant(claim, claim.section ? sizeOf(claim.section) : 0, spare));
}
