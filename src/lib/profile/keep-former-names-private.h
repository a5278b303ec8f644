#pragma once

#include "json/keep-json-private.h"

/* The member of a blueprint, a sprite or an item that lists what it was called before. */
#define KEEP_FORMER_NAMES "formerNames"

GStrv keep_list_former_names (KeepJson entry);
void keep_index_former_names (GHashTable *table, KeepJson entry, gconstpointer value, gsize size);
