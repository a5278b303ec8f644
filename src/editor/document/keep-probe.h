#pragma once

#include "document/keep-document.h"

/* Either tile may be KEEP_TILE_NONE: no edit, or an unknown base. */
typedef struct
{
  gint32 x;
  gint32 y;
  KeepTile edit;
  KeepTile base;
} KeepCell;

typedef void (*KeepProbeFunc) (gpointer owner, const KeepCell *cell);

void keep_probe (KeepDocument *document, gint64 x, gint64 y, KeepProbeFunc func, gpointer owner);
void keep_probe_abandon (gpointer owner);

static inline KeepTile
keep_cell_get_tile (const KeepCell *cell)
{
  return cell->edit != KEEP_TILE_NONE ? cell->edit : cell->base;
}
