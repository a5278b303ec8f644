#pragma once

#include "profile/keep-profile.h"

/* Changes to a profile's text that together make one undo step. Every byte that they do not touch
 * stays. After a change has failed the others do nothing, so only the end needs a check. */
typedef struct _KeepProfileEdit KeepProfileEdit;
typedef struct _KeepSplices KeepSplices;

KeepProfileEdit *keep_profile_edit_new (GBytes *text, const char *label);
void keep_profile_edit_free (KeepProfileEdit *self);
const char *keep_profile_edit_get_label (const KeepProfileEdit *self);
GBytes *keep_profile_edit_get_start (const KeepProfileEdit *self);
gboolean keep_profile_edit_is_empty (const KeepProfileEdit *self);
KeepJson keep_profile_edit_get_json (const KeepProfileEdit *self);

void keep_profile_edit_set (KeepProfileEdit *self, const char *pointer, const char *json);
void keep_profile_edit_take (KeepProfileEdit *self, const char *pointer, char *json);
void keep_profile_edit_take_member (KeepProfileEdit *self,
                                    const char *owner,
                                    const char *member,
                                    char *json);
void keep_profile_edit_swap (KeepProfileEdit *self, const char *pointer, gsize a, gsize b);
void keep_profile_edit_splice (KeepProfileEdit *self, KeepSplices *splices);
void keep_profile_edit_remove (KeepProfileEdit *self, const char *pointer);
void keep_profile_edit_rename (KeepProfileEdit *self, const char *pointer, const char *name);
void keep_profile_edit_set_tile (KeepProfileEdit *self,
                                 KeepTile id,
                                 const char *member,
                                 const char *json);
void
keep_profile_edit_set_built_in (KeepProfileEdit *self, const char *section, gboolean is_listed);
void keep_profile_edit_fail (KeepProfileEdit *self, GError *error);
GBytes *keep_profile_edit_finish (KeepProfileEdit *self, GError **error);

gboolean keep_has_own_art (KeepJson profile, const char *section);
gboolean keep_json_names_tile (KeepJson value, KeepTile id);
KeepJson keep_find_tile_entry (KeepJson profile, KeepTile id, gssize *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepProfileEdit, keep_profile_edit_free)
