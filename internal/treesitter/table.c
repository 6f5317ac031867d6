//go:build cgo

#include <stdlib.h>
#include <string.h>
#include "table.h"

const TSLanguage *bfcl_unpack(const TSLanguage *packed) {
	if (packed->version != 14) return packed; // its layout is unknown
	size_t width = packed->symbol_count;
	TSLanguage *full = calloc(1, sizeof *full + packed->state_count * width * sizeof(uint16_t));
	if (!full) abort(); // as tree-sitter does
	uint16_t *table = (uint16_t *)(full + 1);
	memcpy(table, packed->parse_table, packed->large_state_count * width * sizeof *table);
	for (size_t state = packed->large_state_count; state < packed->state_count; state++) {
		// A count of groups, each an entry and a counted list of the symbols that have it.
		const uint16_t *list = packed->small_parse_table + packed->small_parse_table_map[state - packed->large_state_count];
		for (uint16_t groups = *list++; groups > 0; groups--) {
			uint16_t entry = *list++;
			for (uint16_t symbols = *list++; symbols > 0; symbols--) table[state * width + *list++] = entry;
		}
	}
	*full = *packed;
	full->parse_table = table;
	full->large_state_count = packed->state_count;
	return full;
}
