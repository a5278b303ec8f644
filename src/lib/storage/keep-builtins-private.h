#pragma once

#include <glib.h>

/* Registers the backends and catalogs that are part of the library, unless that is done. It is
 * defined above all layers, in src/lib/keep-builtins.c, so that this one names none of them. */
void keep_register_builtins (void);
