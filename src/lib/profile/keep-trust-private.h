/* Whether the user has agreed to run a profile's commands, as they and their files are now. */

#pragma once

#include "json/keep-json.h"

typedef struct
{
  char *profile_path; /* with links resolved */
  char *folder;       /* its folder, in which the commands run */
  char *commands;     /* the JSON of the profile's "generators" */
} KeepTrust;

KeepTrust *keep_trust_new (const char *profile_path, KeepJson generators);
void keep_trust_unref (gpointer self);
GPtrArray *keep_trust_list_files (const KeepTrust *self);
gboolean keep_trust_check (gpointer self, GError **error);
gboolean keep_trust_grant (const KeepTrust *self, GError **error);
void keep_trust_follow_own_write (
    const char *profile_path, KeepJson generators, const char *path, GBytes *old, GBytes *new);
gboolean keep_trust_revoke (const KeepTrust *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (KeepTrust, keep_trust_unref)
