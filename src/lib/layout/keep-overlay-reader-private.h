/* Decodes `terrain` straight into chunks. */

#pragma once

#include "layout/keep-room-text-private.h"

void keep_read_overlay (const KeepListReader *reader, KeepLayer layer, GHashTable *chunks);
gboolean keep_read_overlay_entry (KeepScanner *scanner, KeepJson entry, gint64 numbers[3]);
