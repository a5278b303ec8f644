/* The bytes around a file's JSON: compression, base64, a second encoding as a text, and character
 * sets. */

#include "config.h"

#include "base/keep-gzip-private.h"
#include "layout/keep-room-text-private.h"
#include "repair/keep-repair-notes-private.h"
#include "repair/keep-repair-private.h"
#include "repair/keep-repair-wrapping-private.h"
#include "storage/file/keep-wrapping-private.h"
#include "storage/keep-verdict-private.h"

#define MOST_WRAPPINGS 6

static GBytes *
unpack (KeepRepair *self, GBytes *packed, GError **error)
{
  g_autoptr (GError) fault = NULL;
  GBytes *part = NULL;
  GBytes *plain = keep_gunzip (packed, KEEP_MAX_ROOM_SIZE, &part, self->progress, &fault);

  if (plain == NULL && !keep_error_is_damage (fault))
    {
      g_clear_pointer (&part, g_bytes_unref);
      g_propagate_error (error, g_steal_pointer (&fault));
      return NULL;
    }
  if (plain == NULL)
    keep_repair_add_note (
        self, KEEP_NOTE_LOST,
        _ ("Only a part could be unpacked, and its checksum could not confirm it: %s"),
        fault->message);
  return plain ?: part ?: g_bytes_new (NULL, 0);
}

/* A file that held a room may hold it within something else now, such as {"data": …}. */
static GBytes *
take_out_room (KeepRepair *self, GBytes *bytes)
{
  KeepJson root;
  g_autoptr (KeepRoom) room = self->has_lost_room && keep_json_parse_file (bytes, &root, NULL)
                                  ? keep_unwrap_room (root, self->profile)
                                  : NULL;

  if (room == NULL)
    return NULL;
  keep_repair_add_note (self, keep_json_count (root) > 1 ? KEEP_NOTE_LOST : KEEP_NOTE_MENDED,
                        _ ("The room lay within another value, and was taken out of it"));
  self->has_lost_room = FALSE;
  return g_bytes_ref (keep_snapshot_get_file_text (room->snapshot));
}

/* @bytes without any wrapping. */
GBytes *
keep_repair_unwrap (KeepRepair *self, GBytes *bytes, GError **error)
{
  g_autoptr (GBytes) text = g_bytes_ref (bytes);

  for (int i = 0; text != NULL && i < MOST_WRAPPINGS; i++)
    {
      g_autoptr (GBytes) outer = g_steal_pointer (&text);
      const char *name = "gzip";

      text = keep_is_gzip (outer) ? unpack (self, outer, error) : keep_unwrap_text (outer, &name);
      if (text == NULL && !keep_is_gzip (outer))
        return take_out_room (self, outer) ?: g_steal_pointer (&outer);
      if (i > 0 || self->storage != KEEP_STORAGE_GZIP)
        keep_repair_add_note (self, KEEP_NOTE_MENDED,
                              _ ("The text was wrapped in %s, and was taken out of it"), name);
      self->has_lost_room &= keep_is_gzip (outer);
    }
  return g_steal_pointer (&text);
}

/* What cannot be converted becomes a byte that no UTF-8 has, and so is dealt with like any other
 * damage. */
static GBytes *
convert (KeepJson text, const char *encoding, GError **error)
{
  g_autoptr (GString) out = g_string_sized_new (text.length);
  GIConv converter = g_iconv_open ("UTF-8", encoding);
  gsize unit =
      g_str_has_prefix (encoding, "UTF-32") ? 4 : 1 + g_str_has_prefix (encoding, "UTF-16");
  char *in = (char *) text.text;

  if (converter == (GIConv) -1)
    {
      keep_set_error (error, KEEP_ERROR_INVALID, _ ("There is no encoding called “%s”"), encoding);
      return NULL;
    }
  while (text.length > 0)
    {
      char block[4096];
      char *filled = block;
      gsize room = sizeof block;
      gboolean is_stuck =
          g_iconv (converter, &in, &text.length, &filled, &room) == (gsize) -1 && errno != E2BIG;

      g_string_append_len (out, block, filled - block);
      if (!is_stuck)
        continue;
      g_string_append_c (out, '\xff');
      in += MIN (unit, text.length);
      text.length -= MIN (unit, text.length);
    }
  g_iconv_close (converter);
  if (g_str_has_prefix (out->str, KEEP_BYTE_ORDER_MARK))
    g_string_erase (out, 0, strlen (KEEP_BYTE_ORDER_MARK));
  return g_string_free_to_bytes (g_steal_pointer (&out));
}

/* @bytes in UTF-8. */
GBytes *
keep_repair_decode (KeepRepair *self, GBytes *bytes, GError **error)
{
  KeepJson text = keep_bytes_get_span (bytes);
  const char *encoding = self->choices->encoding;
  KeepScanner scanner;

  /* A hole near the start can look like a wide encoding, but then the file has next to no other
   * NULs. */
  keep_scanner_init (&scanner, text.text, text.length);
  if (encoding == NULL && !keep_text_has (text, "\":"))
    encoding = keep_scanner_name_wide_encoding (&scanner);
  if (encoding == NULL)
    return g_bytes_ref (bytes);
  keep_note_set_choice (
      keep_repair_add_note (self, KEEP_NOTE_MENDED, _ ("The text was converted from %s to UTF-8"),
                            encoding),
      self->choices->encoding != NULL ? KEEP_CHOICE_ENCODING : KEEP_CHOICE_NONE, encoding);
  return convert (text, encoding, error);
}
