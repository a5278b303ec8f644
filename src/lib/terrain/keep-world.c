#include "config.h"

#include "terrain/keep-terrain.h"

/* Reads {"w": …, "h": …}. Sets neither side unless both are sound. */
gboolean
keep_read_size (KeepJson value, gint32 *width, gint32 *height)
{
  gint64 w;
  gint64 h;

  if (!keep_json_get_int (keep_json_member (value, "w"), &w) ||
      !keep_json_get_int (keep_json_member (value, "h"), &h) || MIN (w, h) < 1 ||
      MAX (w, h) > KEEP_MAX_COORDINATE)
    return FALSE;
  *width = (gint32) w;
  *height = (gint32) h;
  return TRUE;
}
