#include "config.h"

#include "base/keep-error-private.h"
#include "base/keep-wording.h"
#include "journal/keep-journal-time.h"
#include "storage/journal/keep-journal-entry-private.h"

#define SECOND 1000

static gboolean
parse_age (const char *text, gint64 *at)
{
  static const char units[] = "smhdw";
  static const double seconds[] = { 1, 60, 3600, 86400, 7 * 86400 };
  char *end;
  double number = g_ascii_strtod (text, &end);
  const char *unit = *end != '\0' && end[1] == '\0' ? strchr (units, *end) : NULL;

  if (unit == NULL || end == text || text + strspn (text, "0123456789.") != end)
    return FALSE;
  *at = keep_journal_now () -
        (gint64) MIN (number * seconds[unit - units] * SECOND, (double) KEEP_MOST_JOURNAL_TIME);
  return TRUE;
}

static gboolean
parse_in_zone (const char *text, gboolean is_end, GTimeZone *zone, gint64 *at)
{
  gsize length = strlen (text);
  gboolean is_date = length == strlen ("2000-01-01");
  const char *rest = length == strlen ("2000-01-01T00:00") ? ":00" : "";
  g_autofree char *upper = g_ascii_strup (text, -1);
  g_autofree char *whole =
      g_strconcat (upper, is_date ? (is_end ? "T23:59:59.9995" : "T00:00:00") : rest, NULL);
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (whole, zone);

  /* GLib reads the fraction as a double, and may so lose a microsecond. */
  if (time != NULL)
    *at = g_date_time_to_unix (time) * SECOND + (g_date_time_get_microsecond (time) + 1) / 1000;
  return time != NULL || parse_age (text, at);
}

/**
 * keep_journal_time_parse:
 * @text: RFC 3339, a date, or an age such as 90m. As in filters, a time without a zone is in UTC,
 *   and a date is its midnight.
 * @is_end: whether it ends a span, which then takes in all of a date
 *
 * Returns: whether it is such a time
 */
gboolean
keep_journal_time_parse (const char *text, gboolean is_end, gint64 *at, GError **error)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();

  return parse_in_zone (text, is_end, utc, at) ||
         keep_fail (error, KEEP_ERROR_INVALID,
                    _ ("“%s” is not a time such as 2027-01-31T18:30:00Z, a date, or an age such as "
                       "90m, 12h or 3d"),
                    text);
}

/* RFC 3339 in UTC, with milliseconds, so that it names the same time when it is typed back. A
 * window's messages have the local time instead. */
char *
keep_journal_time_format (gint64 at)
{
  gint64 seconds = keep_floor_div (at, SECOND);
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_utc (seconds);
  g_autofree char *text = time != NULL ? g_date_time_format (time, "%Y-%m-%dT%H:%M:%S") : NULL;

  if (keep_has_plain_wording ())
    return keep_journal_time_format_local (at);
  return g_strdup_printf ("%s.%03dZ", text != NULL ? text : "0001-01-01T00:00:00",
                          (int) (at - seconds * SECOND));
}

/* As keep_journal_time_parse(), for a window, whose times are those of the user's clock. An end
 * takes in all of its second, since a window shows no fractions. */
gboolean
keep_journal_time_parse_local (const char *text, gboolean is_end, gint64 *at, GError **error)
{
  g_autoptr (GTimeZone) local = g_time_zone_new_local ();

  if (!parse_in_zone (text, is_end, local, at))
    return keep_fail (error, KEEP_ERROR_INVALID,
                      _ ("“%s” is not a time such as 2027-01-31 18:30, a date, or an age such as "
                         "90m, 12h or 3d"),
                      text);
  if (is_end && *at % SECOND == 0 && strchr (text, '.') == NULL)
    *at += SECOND - 1;
  return TRUE;
}

char *
keep_journal_time_format_local (gint64 at)
{
  g_autoptr (GDateTime) time = g_date_time_new_from_unix_local (keep_floor_div (at, SECOND));

  return time != NULL ? g_date_time_format (time, "%F %T") : g_strdup ("?");
}
