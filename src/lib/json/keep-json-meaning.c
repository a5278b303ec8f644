/* What a value means, whatever its spelling. Numbers are compared exactly, as decimals. */

#include "config.h"

#include <xxhash.h>

#include "base/keep-time.h"
#include "json/keep-json-private.h"

#define MOST_EXPONENT_DIGITS 15

typedef struct
{
  guint64 key;
  guint64 value;
} Member;

static guint64
mix (guint64 seed, guint64 next)
{
  return XXH3_64bits_withSeed (&next, sizeof next, seed);
}

/* Hashes a number as its significant digits and a power of ten, so that 1.50 and 15e-1 are
 * equal. */
static guint64
digest_number (KeepJson number)
{
  g_autoptr (GString) digits = g_string_sized_new (number.length);
  const char *end = keep_json_end (number);
  const char *at = number.text;
  gboolean is_fraction = FALSE;
  g_autofree char *exponent = NULL;
  gint64 power = 0;

  for (; at < end && *at != 'e' && *at != 'E'; at++)
    {
      power -= is_fraction;
      is_fraction |= *at == '.';
      if (g_ascii_isdigit (*at) && (*at != '0' || digits->len > 0))
        g_string_append_c (digits, *at);
    }
  for (; digits->len > 0 && digits->str[digits->len - 1] == '0'; power++)
    g_string_truncate (digits, digits->len - 1);
  if (digits->len == 0)
    return KEEP_JSON_NUMBER;
  exponent = at < end ? g_strndup (at + 1, end - at - 1) : NULL;
  if (exponent != NULL && strlen (exponent + strspn (exponent, "+-0")) > MOST_EXPONENT_DIGITS)
    g_string_append (g_string_append_c (digits, 'e'), exponent);
  else if (exponent != NULL)
    power += g_ascii_strtoll (exponent, NULL, 10);
  return XXH3_64bits_withSeed (digits->str, digits->len, mix (*number.text == '-', power));
}

static gunichar
read_escape (const char **at)
{
  static const char letters[] = "bfnrt";
  const char *letter = strchr (letters, (*at)[1]);
  gunichar unit = 0;

  *at += 2;
  if ((*at)[-1] != 'u')
    return letter != NULL ? "\b\f\n\r\t"[letter - letters] : (*at)[-1];
  for (int i = 0; i < 4; i++)
    unit = unit << 4 | g_ascii_xdigit_value (*(*at)++);
  return unit;
}

/* Decodes the string itself, because keep_json_dup_string() replaces a NUL or half a surrogate
 * pair. */
static guint64
digest_string (KeepJson string)
{
  const char *end = keep_json_end (string) - 1;
  g_autoptr (GString) text = NULL;

  if (memchr (string.text, '\\', string.length) == NULL)
    return XXH3_64bits_withSeed (string.text + 1, string.length - 2, KEEP_JSON_STRING);
  text = g_string_sized_new (string.length);
  for (const char *at = string.text + 1; at < end;)
    if (*at != '\\')
      g_string_append_c (text, *at++);
    else
      {
        gunichar unit = read_escape (&at);
        const char *after = at;
        gunichar low = unit >> 10 == 0xd800 >> 10 && *at == '\\' ? read_escape (&after) : 0;
        gboolean is_pair = low >> 10 == 0xdc00 >> 10;

        g_string_append_unichar (text,
                                 is_pair ? 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff)) : unit);
        at = is_pair ? after : at;
      }
  return XXH3_64bits_withSeed (text->str, text->len, KEEP_JSON_STRING);
}

/* A member named "at" or "…At" holds a time, which is hashed as an instant, whatever its
 * spelling. */
guint64
keep_json_digest_member (KeepJson key, KeepJson value, const char *left_out)
{
  gboolean names_time = key.length >= 4 && (memcmp (keep_json_end (key) - 3, "At\"", 3) == 0 ||
                                            keep_json_is_string (key, "at"));
  g_autofree char *text = names_time ? keep_json_dup_string (value) : NULL;
  g_autoptr (GDateTime) time = text != NULL ? keep_time_parse (text) : NULL;

  if (time != NULL)
    return mix (g_date_time_to_unix (time), g_date_time_get_microsecond (time));
  return keep_json_digest (value, left_out);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return (((const Member *) a)->key > ((const Member *) b)->key) -
         (((const Member *) a)->key < ((const Member *) b)->key);
}

/* Hashes an object whatever the order of its members. Of a repeated key, only the last counts. */
static guint64
digest_object (KeepJson object, const char *left_out)
{
  g_autoptr (GArray) members = g_array_sized_new (FALSE, FALSE, sizeof (Member), 8);
  guint64 digest = KEEP_JSON_OBJECT;

  for (KeepJsonIter iter = keep_json_iter (object); keep_json_iter_next (&iter);)
    g_array_append_vals (members,
                         &(Member){ digest_string (iter.key),
                                    keep_json_digest_member (iter.key, iter.value, left_out) },
                         1);
  g_array_sort (members, compare_keys);
  for (guint i = 0; i < members->len; i++)
    {
      const Member *member = &g_array_index (members, Member, i);

      if (i + 1 == members->len || member[1].key != member->key)
        digest = mix (mix (digest, member->key), member->value);
    }
  return digest;
}

/* A hash that is the same for two values that mean the same, and collides once in 2^64. The value
 * that starts at @left_out, which may be NULL, does not count. */
guint64
keep_json_digest (KeepJson value, const char *left_out)
{
  guint64 digest = KEEP_JSON_ARRAY;

  switch (value.text != left_out ? keep_json_get_kind (value) : KEEP_JSON_ABSENT)
    {
    case KEEP_JSON_ABSENT:
      return KEEP_JSON_ABSENT;
    case KEEP_JSON_NUMBER:
      return digest_number (value);
    case KEEP_JSON_STRING:
      return digest_string (value);
    case KEEP_JSON_OBJECT:
      return digest_object (value, left_out);
    case KEEP_JSON_ARRAY:
      for (KeepJsonIter iter = keep_json_iter (value); keep_json_iter_next (&iter);)
        digest = mix (digest, keep_json_digest (iter.value, left_out));
      return digest;
    default:
      return mix (KEEP_JSON_BOOLEAN, *value.text);
    }
}

/* Whether two values mean the same. @key is the name of the members that hold them, or absent. */
gboolean
keep_json_means_same (KeepJson key, KeepJson a, KeepJson b)
{
  return keep_json_same_text (a, b) ||
         (keep_json_get_kind (a) == keep_json_get_kind (b) &&
          keep_json_digest_member (key, a, NULL) == keep_json_digest_member (key, b, NULL));
}

/* The entries of an object or a list, so that neither has to be read again for each. */
KeepEntries
keep_entries_read (KeepJson container)
{
  KeepEntries self = { g_array_new (FALSE, FALSE, sizeof (KeepJsonIter)),
                       g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL) };

  for (KeepJsonIter iter = keep_json_iter (container); keep_json_iter_next (&iter);)
    {
      g_array_append_val (self.all, iter);
      if (iter.key.text != NULL)
        g_hash_table_insert (self.by_key,
                             g_memdup2 (&(guint64){ digest_string (iter.key) }, sizeof (guint64)),
                             GUINT_TO_POINTER (self.all->len));
    }
  return self;
}

void
keep_entries_clear (KeepEntries *self)
{
  g_clear_pointer (&self->all, g_array_unref);
  g_clear_pointer (&self->by_key, g_hash_table_unref);
}

/* The value of the last member with that key, which has its quotes. */
KeepJson
keep_entries_find (const KeepEntries *self, KeepJson key)
{
  guint place =
      GPOINTER_TO_UINT (g_hash_table_lookup (self->by_key, &(guint64){ digest_string (key) }));

  return place > 0 ? keep_entries_get (self, place - 1)->value : KEEP_JSON_NONE;
}
