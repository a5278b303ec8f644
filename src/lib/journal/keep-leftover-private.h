#pragma once

#include "journal/keep-rollback.h"

GArray *keep_leftover_list_new (void);
void keep_leftover_list_add (GArray *self, KeepLeftover leftover);
