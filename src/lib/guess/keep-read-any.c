/* Opens any sound JSON: by a layout that is known, by a guess, or as a plain tree. */

#include "config.h"

#include "base/keep-error.h"
#include "guess/keep-read-any-private.h"
#include "layout/keep-room-text-private.h"

/* As keep_read_room(), but only damaged JSON fails. */
KeepSource *
keep_read_any_room (
    GBytes *text, KeepProfile *profile, const char *room, KeepProgress *progress, GError **error)
{
  g_autoptr (GError) fault = NULL;
  KeepSource *source = keep_read_room (text, profile, room, progress, &fault);
  g_autoptr (KeepProfile) plain = NULL;

  if (!g_error_matches (fault, KEEP_ERROR, KEEP_ERROR_NOT_A_ROOM))
    {
      if (fault != NULL)
        g_propagate_error (error, g_steal_pointer (&fault));
      return source;
    }
  plain = keep_profile_new_with_layout (profile, "{}", KEEP_LAYOUT_NONE, error);
  return keep_read_room (text, plain, room, progress, error);
}
