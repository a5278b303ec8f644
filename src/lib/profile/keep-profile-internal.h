#pragma once

#include "profile/keep-profile.h"

/**
 * KeepPersistence:
 *
 * Whether an entity is a placed thing, worth saving.
 */
typedef enum
{
  KEEP_PERSIST_UNSAID,
  KEEP_PERSIST_YES,
  KEEP_PERSIST_NO,
} KeepPersistence;

double keep_profile_get_aspect (KeepProfile *self);
KeepJson keep_profile_get_json (KeepProfile *self);
gboolean keep_names_built_in (KeepJson profile, const char *section);

gboolean keep_profile_has_own_palette (KeepProfile *self);
gboolean keep_profile_uses_built_in_tiles (KeepProfile *self);
GArray *keep_profile_list_tiles (KeepProfile *self);

KeepPersistence keep_profile_judge_entity (KeepProfile *self, KeepJson entity);
KeepJson keep_profile_find_map (KeepProfile *self, KeepJson reference);
