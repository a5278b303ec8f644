/* Random sets and rules, and what docs/auto-tiling.md says that they give, one cell at a time. */

#pragma once

#include "../support.h"

/* Tile 0 is empty. Odd tiles are in the group "odd". */
#define N_MODEL_TILES 7
#define MODEL_CELL_SIDE 6

typedef struct _Model Model;
typedef int (*TileAtFunc) (int x, int y, gpointer data);

Model *model_new (GRand *random);
KeepProfile *model_load_profile (const Model *self);
char *model_dup_look (const Model *self, int x, int y, TileAtFunc tile_at, gpointer data);

/* "sheet.png" has 32 × 32 cells, with texels that all differ, and some that are transparent. */
void write_sheet (void);
guint32 get_texel (int cell, int x, int y);
char *dup_look (KeepRoom *room, const char *layer, int x, int y, guint32 time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Model, g_free)
