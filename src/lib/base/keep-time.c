#include "config.h"

#include "base/keep-time.h"

/**
 * keep_time_parse:
 * @text: (nullable): a time in any spelling of RFC 3339
 *
 * Returns: (transfer full) (nullable): the time
 */
GDateTime *
keep_time_parse (const char *text)
{
  g_autofree char *upper = text != NULL ? g_ascii_strup (text, -1) : NULL;

  /* GLib also takes the forms of ISO 8601 that JavaScript does not. */
  if (upper == NULL || strlen (upper) < 20 || upper[4] != '-' || upper[7] != '-' ||
      upper[13] != ':' || upper[16] != ':')
    return NULL;
  return g_date_time_new_from_iso8601 (upper, NULL);
}

/**
 * keep_time_format:
 *
 * Returns: (transfer full): @time in UTC and to the second, as rooms hold it
 */
char *
keep_time_format (GDateTime *time)
{
  g_autoptr (GDateTime) utc = g_date_time_to_utc (time);

  return g_date_time_format (utc, "%Y-%m-%dT%H:%M:%SZ");
}
