/* Numbers are read from their digits, so that 64-bit values survive and no locale interferes. */

#include "config.h"

#include <math.h>

#include "base/keep-text.h"
#include "json/keep-json-private.h"
#include "json/keep-scanner-private.h"

/* No text has this many digits, so larger exponents all behave alike. */
#define MOST_EXPONENT (G_GINT64_CONSTANT (1) << 40)

/* People and loosely typed games write "12" for 12. */
static KeepJson
unquote_number (KeepJson value)
{
  KeepScanner scanner;

  if (keep_json_get_kind (value) == KEEP_JSON_NUMBER)
    return value;
  if (keep_json_get_kind (value) != KEEP_JSON_STRING)
    return KEEP_JSON_NONE;

  keep_scanner_init (&scanner, value.text + 1, value.length - 2);
  if (!keep_scanner_read_number (&scanner) || scanner.at != scanner.end)
    return KEEP_JSON_NONE;
  return (KeepJson){ value.text + 1, value.length - 2 };
}

static gint64
read_exponent (const char *at, const char *end)
{
  gint64 exponent = 0;
  gboolean negative = FALSE;

  for (; at < end; at++)
    if (*at == '-')
      negative = TRUE;
    else if (g_ascii_isdigit (*at))
      exponent = MIN (exponent * 10 + (*at - '0'), MOST_EXPONENT);
  return negative ? -exponent : exponent;
}

/* Reads a whole number in any spelling: 12, 12.0, 1.2e1 or "12". */
KeepIntegerFit
keep_json_get_magnitude (KeepJson value, gboolean *negative, guint64 *magnitude)
{
  KeepJson number = unquote_number (value);
  const char *digits;
  const char *digits_end;
  const char *point;
  gint64 whole_digits;
  gboolean fits = TRUE;

  if (number.text == NULL)
    return KEEP_INTEGER_NONE;

  *negative = number.text[0] == '-';
  *magnitude = 0;
  digits = digits_end = number.text + *negative;
  while (digits_end < keep_json_end (number) && g_ascii_tolower (*digits_end) != 'e')
    digits_end++;
  point = memchr (digits, '.', digits_end - digits);
  whole_digits = ((point != NULL ? point : digits_end) - digits) +
                 read_exponent (digits_end, keep_json_end (number));

  for (const char *at = digits; at < digits_end; at++)
    {
      if (at == point)
        continue;
      if (whole_digits-- > 0)
        fits = fits && g_uint64_checked_mul (magnitude, *magnitude, 10) &&
               g_uint64_checked_add (magnitude, *magnitude, *at - '0');
      else if (*at != '0')
        return KEEP_INTEGER_NONE;
    }
  for (; whole_digits > 0 && fits && *magnitude != 0; whole_digits--)
    fits = g_uint64_checked_mul (magnitude, *magnitude, 10);

  return fits ? KEEP_INTEGER_FITS : KEEP_INTEGER_TOO_LARGE;
}

/**
 * keep_json_get_int: (skip)
 * @value: any value
 * @number: (out): left alone on failure
 *
 * Reads a whole number exactly, to all 64 bits.
 *
 * Returns: whether @value is a whole number that fits, spelled as 12, 12.0, 1.2e1 or "12"
 */
gboolean
keep_json_get_int (KeepJson value, gint64 *number)
{
  g_return_val_if_fail (number != NULL, FALSE);

  gboolean negative;
  guint64 magnitude;

  if (keep_json_get_magnitude (value, &negative, &magnitude) != KEEP_INTEGER_FITS ||
      magnitude > G_MAXINT64)
    return FALSE;
  *number = negative ? -(gint64) magnitude : (gint64) magnitude;
  return TRUE;
}

/**
 * keep_json_get_double: (skip)
 * @value: any value
 * @number: (out): left alone on failure
 *
 * Reads a number.
 *
 * Returns: whether @value is a finite number, in quotes or not
 */
gboolean
keep_json_get_double (KeepJson value, double *number)
{
  g_return_val_if_fail (number != NULL, FALSE);

  KeepJson digits = unquote_number (value);
  g_autofree char *terminated = g_strndup (digits.text, digits.length);
  double read = terminated != NULL ? g_ascii_strtod (terminated, NULL) : NAN;

  if (!isfinite (read))
    return FALSE;
  *number = read;
  return TRUE;
}

/* Reads [x, y, width, height], if that is a rectangle that a room can hold. */
gboolean
keep_json_get_rect (KeepJson value, KeepRect *rect)
{
  return keep_json_get_int (keep_json_element (value, 0), &rect->x) &&
         keep_json_get_int (keep_json_element (value, 1), &rect->y) &&
         keep_json_get_int (keep_json_element (value, 2), &rect->width) &&
         keep_json_get_int (keep_json_element (value, 3), &rect->height) &&
         keep_rect_require_valid (*rect, NULL);
}

/* Spells @value with as many decimals as @old has, so that moving there and back gives 0.1 again,
 * and 3.0 stays a float. It takes more only where those cannot hold @value. */
char *
keep_json_dup_number_like (KeepJson old, double value)
{
  const char *point = old.text != NULL ? memchr (old.text, '.', old.length) : NULL;
  gsize n_decimals = point != NULL ? strspn (point + 1, "0123456789") : 0;
  char format[] = { '%', '.', (char) ('0' + MIN (n_decimals, 9)), 'f', '\0' };
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (point == NULL || n_decimals > 9 || point + 1 + n_decimals != keep_json_end (old) ||
      fabs (g_ascii_strtod (g_ascii_formatd (number, sizeof number, format, value), NULL) - value) >
          1e-6)
    return keep_text_dup_number (value);
  return g_strdup (number);
}
