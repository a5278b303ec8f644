/* What the game's settings do with `tileRules`, and with the variants of rules and sets. */

#pragma once

#include "profile/keep-profile-edit.h"
#include "profile/keep-tileset.h"

/* What a pattern asks of one cell. */
typedef enum
{
  KEEP_DEMAND_NOTHING,
  KEEP_DEMAND_EMPTY,
  KEEP_DEMAND_ANY_TILE,
  KEEP_DEMAND_ONE_OF,
  KEEP_DEMAND_NONE_OF,
} KeepDemand;

/* keep-rule-settings.c. A cell is counted from the pattern's middle. */
KeepDemand keep_rule_get_demand (KeepJson rule, int dx, int dy, KeepJson *tiles);
void keep_profile_edit_set_demand (
    KeepProfileEdit *self, gsize rule, int dx, int dy, KeepDemand demand, const char *tiles);
void keep_profile_edit_add_rule (KeepProfileEdit *self, const KeepTileset *tileset, KeepRect block);
void keep_profile_edit_swap_rules (KeepProfileEdit *self, gsize a, gsize b);
void keep_profile_edit_remove_rule (KeepProfileEdit *self, gsize rule);
void keep_profile_edit_fix_seeds (KeepProfileEdit *self, gsize first, gsize last);

/* keep-variant-settings.c. @variants is the pointer to a picture, or to a list of them. */
void keep_profile_edit_add_variants (KeepProfileEdit *self,
                                     const char *owner,
                                     const char *variants,
                                     const KeepTileset *tileset,
                                     KeepRect block);
void keep_profile_edit_set_weight (KeepProfileEdit *self, const char *picture, const char *json);
void keep_profile_edit_remove_variant (KeepProfileEdit *self, const char *picture);
gint64 keep_picture_get_first_cell (KeepJson picture);
