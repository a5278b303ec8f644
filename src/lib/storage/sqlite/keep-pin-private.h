#pragma once

#include "storage/sqlite/keep-database-private.h"

typedef struct _KeepPin KeepPin;

KeepPin *keep_pin_new (KeepSource *source, GError **error);
void keep_pin_free (KeepPin *self);
