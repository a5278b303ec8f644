/* Sorts a game's cells into chunks. */

#pragma once

#include "layout/keep-reader-private.h"

void keep_reader_read_cell (KeepWalk *walk, const KeepCell *cell);
void keep_reader_read_list (KeepWalk *walk, const KeepCellLayout *layout);
const char *keep_reader_read_text (KeepWalk *walk, const KeepCellLayout *layout, const char *at);
