#pragma once

#include "check/keep-checker-private.h"

void keep_check_header_versions (KeepChecker *self, const KeepNode *header);
void keep_check_games_header (KeepChecker *self);
void keep_check_part_versions (KeepChecker *self, const KeepCheckedPart *part);
void keep_list_record_versions (KeepChecker *self);
