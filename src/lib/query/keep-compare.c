/* How a record's value stands to one in a filter. Both are always taken whole: two numbers as
 * numbers, two times as instants, and else as text. */

#include "config.h"

#include <math.h>

#include "query/keep-filter-private.h"
#include "json/keep-json-private.h"

#define DATE_LENGTH (sizeof "2026-12-01" - 1)
#define MINUTE_LENGTH (sizeof "2026-12-01T18:30" - 1)

#define SIGN(a, b) (((a) > (b)) - ((a) < (b)))

static KeepOrders
to_order (int sign)
{
  if (sign == 0)
    return KEEP_ORDER_EQUAL;
  return sign < 0 ? KEEP_ORDER_LESS : KEEP_ORDER_GREATER;
}

/* Reads a time as microseconds since 1970. A date alone is its midnight, and a time without a zone
 * is in UTC. */
gboolean
keep_read_instant (const char *text, gint64 *instant)
{
  gsize length = text != NULL ? strlen (text) : 0;
  g_autoptr (GTimeZone) utc = NULL;
  g_autoptr (GString) whole = NULL;
  g_autoptr (GDateTime) time = NULL;

  if (length < DATE_LENGTH || text[4] != '-' || text[7] != '-')
    return FALSE;
  whole = g_string_ascii_up (g_string_new (text));
  if (length == DATE_LENGTH)
    g_string_append (whole, "T00:00:00");
  else if (length >= MINUTE_LENGTH && text[MINUTE_LENGTH] != ':')
    g_string_insert (whole, MINUTE_LENGTH, ":00");
  utc = g_time_zone_new_utc ();
  time = g_date_time_new_from_iso8601 (whole->str, utc);
  if (time != NULL)
    *instant = g_date_time_to_unix (time) * G_USEC_PER_SEC + g_date_time_get_microsecond (time);
  return time != NULL;
}

/* Takes @text. */
void
keep_operand_init (KeepOperand *self, char *text, gboolean is_quoted)
{
  g_autofree char *json = keep_json_quote (text);

  *self = (KeepOperand){ text, is_quoted };
  self->is_number = keep_json_get_double (keep_json_wrap (json), &self->number);
  self->is_time = keep_read_instant (text, &self->instant);
}

static gboolean
is_plain_integer (const char *text)
{
  const char *digits = text + (*text == '-');

  return digits[strspn (digits, "0123456789")] == '\0';
}

/* Whole numbers are compared exactly, because long ids that differ may be the same double. */
static int
compare_numbers (const char *text, double number, const KeepOperand *operand)
{
  gint64 whole[2];

  if (number != operand->number || fabs (number) < 0x1p53)
    return SIGN (number, operand->number);
  if (keep_json_get_int (keep_json_wrap (text), &whole[0]) &&
      keep_json_get_int (keep_json_wrap (operand->text), &whole[1]))
    return SIGN (whole[0], whole[1]);
  if (!is_plain_integer (text) || !is_plain_integer (operand->text))
    return 0;
  return (number < 0 ? -1 : 1) * (strlen (text) != strlen (operand->text)
                                      ? SIGN (strlen (text), strlen (operand->text))
                                      : SIGN (strcmp (text, operand->text), 0));
}

/* Gives no order at all for a value that is absent. */
KeepOrders
keep_operand_compare (const KeepOperand *self, KeepJson value)
{
  KeepJsonType type = keep_json_get_kind (value);
  gboolean is_text = type == KEEP_JSON_STRING;
  g_autofree char *text = is_text ? keep_json_dup_key (value) : keep_json_dup_strict (value);
  double number;
  gint64 instant;

  if (text == NULL)
    return 0;
  if (g_str_equal (text, self->text))
    return KEEP_ORDER_EQUAL;
  if (self->is_number && keep_json_get_double (value, &number))
    {
      int sign = compare_numbers (text, number, self);

      return sign == 0 && (is_text || self->is_quoted) ? KEEP_ORDER_ALIKE : to_order (sign);
    }
  if (self->is_time && is_text && keep_read_instant (text, &instant))
    return to_order (SIGN (instant, self->instant));
  return is_text ? to_order (strcmp (text, self->text)) : KEEP_ORDER_UNLIKE;
}
