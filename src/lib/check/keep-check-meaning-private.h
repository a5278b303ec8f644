#pragma once

#include "check/keep-checker-private.h"

void keep_check_header_meaning (KeepChecker *self, const KeepNode *header);
void keep_check_part_meaning (KeepChecker *self, const KeepCheckedPart *part);
void keep_check_range (KeepChecker *self, const KeepNode *stat, double least, double most);
void keep_check_ranges (KeepChecker *self, const KeepNode *component);
void
keep_check_stack (KeepChecker *self, const KeepNode *item, KeepJson name, const KeepNode *count);
