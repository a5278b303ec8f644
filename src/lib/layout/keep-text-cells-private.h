/* Cells that lie in a text: a character each, or fields between separators. */

#pragma once

#include "profile/keep-layout-private.h"

KeepTile keep_text_cell_read (KeepJson spelling);
char *keep_text_cell_dup_spelling (const KeepCellLayout *layout, KeepTile tile);
