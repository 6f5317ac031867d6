//go:build cgo

#include <stdbool.h>
#include <stdlib.h>
#include "flatten.h"

// cgo cannot include another package's headers, so this is the part of
// tree-sitter's api.h that we call.
typedef struct TSParser TSParser;
typedef struct TSTree TSTree;
typedef struct { uint32_t row, column; } TSPoint;
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
typedef struct {
	void *payload;
	const char *(*read)(void *payload, uint32_t offset, TSPoint, uint32_t *length);
	int encoding; // 0 is UTF-8
} TSInput;

TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_parser_set_cancellation_flag(TSParser *, const size_t *);
TSTree *ts_parser_parse(TSParser *, const TSTree *old, TSInput);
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

enum { ERROR_SYMBOL = UINT16_MAX };

typedef struct {
	const char *text;
	uint32_t length, steps_left;
	size_t exhausted;
} source;

static const char *read_character(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
	source *s = payload;
	if (s->steps_left == 0) s->exhausted = 1; else s->steps_left--;
	*length = 0;
	if (s->exhausted || offset >= s->length) return "";
	do ++*length; while (offset + *length < s->length && (s->text[offset + *length] & 0xC0) == 0x80);
	return s->text + offset;
}

static bfcl_tree flatten(TSNode root) {
	bfcl_node *nodes = malloc(ts_node_descendant_count(root) * sizeof *nodes);
	if (!nodes) abort(); // as tree-sitter does
	TSTreeCursor cursor = ts_tree_cursor_new(root);
	uint32_t count = 0, parent = 0;
	for (;;) {
		TSNode n = ts_tree_cursor_current_node(&cursor);
		uint32_t at = count++;
		nodes[at] = (bfcl_node){ts_node_start_byte(n), ts_node_end_byte(n), ts_node_descendant_count(n), ts_node_symbol(n), ts_tree_cursor_current_field_id(&cursor)};
		if (nodes[at].symbol == ERROR_SYMBOL) {
			free(nodes);
			ts_tree_cursor_delete(&cursor);
			return (bfcl_tree){BFCL_SYNTAX_ERROR, NULL, ts_node_start_byte(n)};
		}
		if (ts_tree_cursor_goto_first_child(&cursor)) continue;
		while (!ts_tree_cursor_goto_next_sibling(&cursor)) {
			if (!ts_tree_cursor_goto_parent(&cursor)) {
				ts_tree_cursor_delete(&cursor);
				return (bfcl_tree){BFCL_PARSED, nodes};
			}
		}
	}
}

bfcl_tree bfcl_parse(const TSLanguage *language, const char *text, uint32_t length, uint32_t max_steps) {
	source s = {text, length, max_steps};
	TSParser *parser = ts_parser_new();
	ts_parser_set_language(parser, language);
	ts_parser_set_cancellation_flag(parser, &s.exhausted);
	TSTree *tree = ts_parser_parse(parser, NULL, (TSInput){&s, read_character});
	bfcl_tree result = {BFCL_TOO_MUCH_WORK};
	if (!s.exhausted) result = flatten(ts_tree_root_node(tree));
	ts_tree_delete(tree);
	ts_parser_delete(parser);
	return result;
}
