# Splits the generated lexer, one function of 17,000 lines, into functions of a few states each. V8 takes nearly 3 GB to
# optimise the whole one. A part that is asked for a state of another leaves it in `next_part_state`, and returns.
BEGIN { STATES_PER_PART = 16; parts = 0 }

function open_part() {
	print "static bool ts_lex_" parts++ "(TSLexer *lexer, TSStateId state) {"
	print "  START_LEXER(); eof = lexer->eof(lexer); switch (state) {"
}

function close_part() {
	print "  default: next_part_state = state; return result; } }"
}

# It is there because the whole function takes too long to compile.
/^#pragma clang optimize off/ { next }

/^static bool ts_lex\(/ { place = "head"; print "static int next_part_state;"; next }

place && /^    case [0-9]+:$/ && ($2 + 0) % STATES_PER_PART == 0 {
	if (parts > 0) close_part()
	open_part()
	place = "states"
}

place && /^    default:$/ { close_part(); place = "tail" }

place && /^}$/ {
	print "static bool (*const lexer_parts[])(TSLexer *, TSStateId) = {"
	for (part = 0; part < parts; part++) print "  ts_lex_" part ","
	print "};"
	print "static bool ts_lex(TSLexer *lexer, TSStateId first) {"
	print "  bool result = false;"
	print "  for (int state = first; state >= 0; state = next_part_state) {"
	print "    next_part_state = -1;"
	print "    result |= lexer_parts[state / " STATES_PER_PART "](lexer, state);"
	print "  }"
	print "  return result;"
	place = ""
}

place != "head" && place != "tail" { print }
