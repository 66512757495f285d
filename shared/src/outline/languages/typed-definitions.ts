/**
 * Matches the definition of a function in the languages that put the type first: `int size(…) {`. For speed the pattern
 * starts at the closing bracket and looks back, since few brackets have a body after them.
 */
export const TYPED_FUNCTION = String.raw`\)(?=[\w\s.,:]{0,200}(?:new\(\)\s*|\/\/[^\n]{0,200}\s*)?(?:\{|=>| -> ))(?<=(?:[\w>\]?*&]|\w, [\w<> ]{1,100}\))[ \t]+[*&]{0,2}(?<!\b(?:new|else|return|await|case|is|in)[ \t]+)[\w~]+(?:<[^()<>]{0,100}>)? ?\([^(){};]{0,1000}(?:\([^(){};]{0,200}\)[^(){};]{0,500}){0,10}\))`;

/** The start of a type's definition: `class A`, `enum B`. */
export const TYPE_WITH_NAME = String.raw`\b(?:class|struct|interface|record|enum) [A-Z]`;
