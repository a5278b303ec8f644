/* Adds the cells that a game's text has no item for, or first the chunks that they go in. */

#pragma once

#include "layout/keep-game-writer-private.h"

void keep_pass_find_new_cells (KeepPass *self);
void keep_pass_note_container (KeepPass *self);
void keep_pass_visit_chunk (KeepWalk *walk, const KeepChunkLayout *layout, KeepJson value);
void keep_pass_add_cells (KeepPass *self);
void keep_pass_clear_cells (KeepPass *self);
