#pragma once

#include "check/keep-checker-private.h"

guint keep_count_key (GHashTable *counts, KeepJson key);
void keep_report_repeated_key (KeepChecker *self, const KeepNode *member);
void keep_check_keys (KeepChecker *self, const KeepNode *root);
void keep_check_lost_values (KeepChecker *self, const KeepNode *root);
void keep_check_any_json (KeepChecker *self, const KeepNode *root);
void keep_check_quirks (KeepChecker *self);
gboolean
keep_check_number (KeepChecker *self, const KeepNode *node, const char *code, double *number);
gboolean
keep_check_coordinate (KeepChecker *self, const KeepNode *node, double per_tile, double *place);
gboolean keep_check_position_text (KeepChecker *self, const KeepNode *node, double place[2]);
void keep_check_amount (KeepChecker *self, const KeepNode *node);
void keep_check_time (KeepChecker *self, const KeepNode *node);
gboolean keep_check_type (KeepChecker *self, const KeepNode *node, KeepJsonType type);
