#pragma once

#include "model/keep-figure.h"

char *keep_part_dup_blueprint (const KeepPart *self, const char *name, GError **error);
