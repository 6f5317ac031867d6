//go:build cgo

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include "flatten.h"

// cgo cannot include another package's headers, so this is the part of
// tree-sitter's api.h that we call. Compare the two when upgrading.
typedef struct TSParser TSParser;
typedef struct TSTree TSTree;
typedef struct { uint32_t context[4]; const void *id; const TSTree *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
typedef enum { TSLogTypeParse, TSLogTypeLex } TSLogType;
typedef struct { void *payload; void (*log)(void *payload, TSLogType, const char *); } TSLogger;

TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_parser_set_logger(TSParser *, TSLogger);
void ts_parser_set_cancellation_flag(TSParser *, const size_t *);
TSTree *ts_parser_parse_string(TSParser *, const TSTree *old, const char *, uint32_t length);
void ts_tree_delete(TSTree *);
TSNode ts_tree_root_node(const TSTree *);
uint32_t ts_node_descendant_count(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint16_t ts_node_symbol(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

enum {
	ERROR_SYMBOL = UINT16_MAX,

	// Metering doubles the time of a parse, and text this short is never slow.
	UNMETERED_BYTES = 256,

	// These walk the whole stack or a whole subtree, and so count as many steps.
	RECOVERY_STEPS = 200,
	AMBIGUITY_STEPS = 500,
};

// A meter counts a parser's work by its log, which unlike its timeout gives
// the same answer on every machine.
typedef struct {
	TSParser *parser;
	int32_t steps_left;
	int32_t merges; // since the text last had only one reading
	size_t exhausted;
} meter;

static bool starts_with(const char *s, const char *prefix) {
	return strncmp(s, prefix, strlen(prefix)) == 0;
}

static void count_step(void *payload, TSLogType type, const char *event) {
	meter *m = payload;
	if (type == TSLogTypeLex) {
		m->steps_left--;
	} else if (starts_with(event, "resume") || starts_with(event, "recover_to")) {
		m->steps_left -= RECOVERY_STEPS;
	} else if (starts_with(event, "select_")) {
		m->steps_left -= AMBIGUITY_STEPS;
	} else if (starts_with(event, "condense")) {
		// Each merge can add a path through the stack, as in a<a<a<…, and an
		// error at the end copies them all in one step that cannot be cancelled.
		m->steps_left -= ++m->merges;
	} else {
		if (starts_with(event, "process version:0, version_count:1,")) m->merges = 0;
		m->steps_left--;
	}
	if (m->steps_left < 0) {
		m->exhausted = 1;
		ts_parser_set_logger(m->parser, (TSLogger){0});
	}
}

// advance moves the cursor to the next node in source order.
static bool advance(TSTreeCursor *cursor) {
	if (ts_tree_cursor_goto_first_child(cursor)) return true;
	while (!ts_tree_cursor_goto_next_sibling(cursor)) {
		if (!ts_tree_cursor_goto_parent(cursor)) return false;
	}
	return true;
}

// flatten lists the nodes under root, unless one is an ERROR.
// Oddity: a token that the parser made up, a MISSING node, is no error.
static bfcl_tree flatten(TSNode root) {
	bfcl_node *nodes = malloc(ts_node_descendant_count(root) * sizeof *nodes);
	if (!nodes) abort(); // as tree-sitter does
	bfcl_tree result = {.status = BFCL_PARSED, .nodes = nodes};
	TSTreeCursor cursor = ts_tree_cursor_new(root);
	bfcl_node *next = nodes;
	do {
		TSNode n = ts_tree_cursor_current_node(&cursor);
		uint16_t symbol = ts_node_symbol(n);
		if (symbol == ERROR_SYMBOL) {
			free(nodes);
			result = (bfcl_tree){.status = BFCL_SYNTAX_ERROR, .error_at = ts_node_start_byte(n)};
			break;
		}
		*next++ = (bfcl_node){
			.start = ts_node_start_byte(n),
			.end = ts_node_end_byte(n),
			.size = ts_node_descendant_count(n),
			.symbol = symbol,
			.field = ts_tree_cursor_current_field_id(&cursor),
		};
	} while (advance(&cursor));
	ts_tree_cursor_delete(&cursor);
	return result;
}

bfcl_tree bfcl_parse(const TSLanguage *language, const char *text, uint32_t length, int32_t max_steps) {
	// A new parser costs little beside a parse, and a pooled one would need a finalizer.
	meter m = {.parser = ts_parser_new(), .steps_left = max_steps};
	ts_parser_set_language(m.parser, language);
	if (length > UNMETERED_BYTES) {
		ts_parser_set_logger(m.parser, (TSLogger){&m, count_step});
		ts_parser_set_cancellation_flag(m.parser, &m.exhausted);
	}
	TSTree *tree = ts_parser_parse_string(m.parser, NULL, text, length);
	bfcl_tree result = {.status = BFCL_TOO_MUCH_WORK};
	if (!m.exhausted) result = flatten(ts_tree_root_node(tree));
	ts_tree_delete(tree);
	ts_parser_delete(m.parser);
	return result;
}
