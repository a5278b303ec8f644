#pragma once

#include "check/keep-checker-private.h"

void keep_check_secrets (KeepChecker *self, const KeepNode *root);
void keep_check_comments (KeepChecker *self, KeepJson text);
