#include "config.h"

#include "base/keep-error-private.h"
#include "model/keep-version.h"
#include "profile/keep-profile-private.h"

static gboolean
is_listed (KeepJson list, gint64 number)
{
  gint64 listed;

  for (KeepJsonIter iter = keep_json_iter (list); keep_json_iter_next (&iter);)
    if (keep_json_get_int (iter.value, &listed) && listed == number)
      return TRUE;
  return FALSE;
}

/**
 * keep_version_read:
 *
 * Returns: the format version of the room with this header, and what we can do with it
 */
KeepVersion
keep_version_read (KeepJson header, KeepProfile *profile)
{
  KeepJson value = keep_layout_look_up (header, profile->layout->version);
  KeepJson listed = keep_json_member (profile->json, "roomVersions");
  gint64 number = 0;

  if (listed.text == NULL && keep_profile_has_games_layout (profile))
    return (KeepVersion){ keep_json_get_int (value, &number) ? MAX (number, 0) : 0,
                          KEEP_VERSION_GAMES_OWN };
  if (value.text != NULL && (!keep_json_get_int (value, &number) || number < 0))
    return (KeepVersion){ -1, KEEP_VERSION_UNSUPPORTED };
  if (listed.text != NULL)
    return (KeepVersion){ number, value.text == NULL || is_listed (listed, number)
                                      ? KEEP_VERSION_GAMES_OWN
                                      : KEEP_VERSION_UNSUPPORTED };
  if (number > KEEP_FORMAT_VERSION)
    return (KeepVersion){ number, KEEP_VERSION_UNSUPPORTED };
  return (KeepVersion){ number,
                        number < KEEP_FORMAT_VERSION ? KEEP_VERSION_OLDER : KEEP_VERSION_CURRENT };
}

/**
 * keep_version_describe:
 *
 * Returns: (transfer full): a translated sentence that says whether the version is sound
 */
char *
keep_version_describe (KeepVersion version)
{
  long long number = version.number;

  if (version.newer_layout != 0)
    return g_strdup_printf (
        _ ("A newer Tilekeep wrote this database, in layout %lld, so the room is read-only"),
        (long long) version.newer_layout);
  switch (version.state)
    {
    case KEEP_VERSION_CURRENT:
      return g_strdup_printf (_ ("Format version %lld is the current one"), number);
    case KEEP_VERSION_OLDER:
      return g_strdup_printf (
          _ ("Format version %lld is sound; saving a change stamps it as version %d"), number,
          KEEP_FORMAT_VERSION);
    case KEEP_VERSION_GAMES_OWN:
      return g_strdup_printf (
          _ ("Version %lld is the game’s own count, and its profile supports it"), number);
    default:
      if (number < 0)
        return g_strdup (_ ("The room’s “v” is not a version number, so the room is read-only"));
      return g_strdup_printf (_ ("Version %lld is newer than Tilekeep or the profile supports, so "
                                 "the room is read-only. "
                                 "If the game counts “v” itself, list this version under "
                                 "“roomVersions” in its tilekeep.profile"),
                              number);
    }
}

/**
 * keep_version_require_writable:
 *
 * Returns: whether a room of this version may be changed and saved
 */
gboolean
keep_version_require_writable (KeepVersion version, GError **error)
{
  g_autofree char *reason = NULL;

  if (version.state != KEEP_VERSION_UNSUPPORTED)
    return TRUE;
  reason = keep_version_describe (version);
  return keep_fail (error, KEEP_ERROR_READ_ONLY, "%s", reason);
}
