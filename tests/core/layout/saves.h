/* Small saves of games, each given as a layout and a text. */

#pragma once

#include "../support.h"

#define CHUNKS "'chunks':{'at':'/c/*','x':'/p/0','y':'/p/1','size':[2,1]"

KeepRoom *try_open (const char *layout, const char *text, const char *id, GError **error);
KeepRoom *open_save (const char *layout, const char *text);
gboolean
try_paint (KeepRoom *room, const char *layer, KeepRect cells, KeepTile tile, GError **error);
KeepKind find_kind (KeepRoom *room, const char *name);
