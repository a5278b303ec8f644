#pragma once

#include "check/keep-checker-private.h"

void keep_check_header_shape (KeepChecker *self, const KeepNode *header, const char *path);
void keep_check_part_shape (KeepChecker *self, KeepCheckedPart *part);
gboolean keep_is_usual_stat (const char *name);
