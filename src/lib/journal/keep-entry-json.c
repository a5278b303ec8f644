#include "config.h"

#include "base/keep-secrets.h"
#include "diff/keep-diff-fields-private.h"
#include "journal/keep-entry-json.h"
#include "journal/keep-entry-text-private.h"
#include "journal/keep-journal-time.h"
#include "json/keep-json-private.h"

/* There may be millions of cells, for which printf() is too slow. */
static void
append_integer (GString *out, gint64 number)
{
  char digits[24];
  char *first = digits + sizeof digits;

  for (guint64 left = ABS (number); left > 0 || first == digits + sizeof digits; left /= 10)
    *--first = (char) ('0' + left % 10);
  if (number < 0)
    *--first = '-';
  g_string_append_len (out, first, digits + sizeof digits - first);
}

static void
append_number (GString *out, double number)
{
  g_autofree char *text = keep_json_dup_number_like (KEEP_JSON_NONE, number);

  g_string_append (out, text != NULL ? text : "null");
}

static void
append_text (GString *out, const char *before, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *masked = keep_text_dup_masked (valid, -1);
  g_autofree char *quoted = keep_json_quote (masked);

  g_string_append (g_string_append (out, before), quoted);
}

/* Takes @json, and leaves the member out if that is NULL. */
static void
append_taken (GString *out, const char *before, char *json)
{
  if (json != NULL)
    g_string_append (g_string_append (out, before), json);
  g_free (json);
}

static void
append_origin (GString *out, const KeepJournalEntry *entry)
{
  static const char *const operations[] = { NULL, "rollback", "restore", "migration" };

  append_taken (out, ",\"at\":\"", keep_journal_time_format (entry->at));
  append_text (out, "\",\"by\":", entry->by);
  if (entry->operation < G_N_ELEMENTS (operations) && operations[entry->operation] != NULL)
    g_string_append_printf (out, ",\"operation\":\"%s\"", operations[entry->operation]);
}

static void
append_cells (GString *out, const KeepJournalEntry *entry, const char *separator)
{
  g_autoptr (GString) middle = g_string_sized_new (128);
  g_autoptr (GString) end = g_string_sized_new (64);

  append_origin (middle, entry);
  if (entry->layer == KEEP_MAIN_LAYER)
    g_string_append (middle, ",\"type\":\"tile\",\"layer\":\"" KEEP_MAIN_LAYER_ID "\"");
  else
    append_text (middle, ",\"type\":\"tile\",\"layer\":", keep_layer_get_id (entry->layer));
  g_string_append (middle, ",\"x\":");
  append_integer (g_string_append (end, ",\"y\":"), entry->y);
  append_taken (end, ",\"before\":", keep_tile_dup_shown (entry->tiles[KEEP_BEFORE]));
  append_taken (end, ",\"after\":", keep_tile_dup_shown (entry->tiles[KEEP_AFTER]));
  for (gint64 i = entry->width; i-- > 0;)
    {
      append_integer (g_string_append (out, "{\"seq\":"), (gint64) entry->seq + i);
      append_integer (g_string_append_len (out, middle->str, (gssize) middle->len), entry->x + i);
      g_string_append_c (g_string_append_len (out, end->str, (gssize) end->len), '}');
      g_string_append (out, i > 0 ? separator : "");
    }
}

static void
append_record (GString *out, const KeepJournalDetails *details)
{
  const KeepJournalRecord *last = keep_journal_details_get_last (details);

  append_text (out, ",\"kind\":", details->kind);
  append_taken (out, ",\"id\":", keep_dup_shown_value ("", last->id));
  if (*details->label != '\0')
    append_text (out, ",\"label\":", details->label);
  g_string_append_printf (out, ",\"action\":\"%s\"",
                          !details->sides[KEEP_BEFORE].exists  ? "added"
                          : !details->sides[KEEP_AFTER].exists ? "removed"
                                                               : "changed");
  if (!keep_rect_is_empty (last->cells))
    {
      append_integer (g_string_append (out, ",\"x\":"), last->cells.x);
      append_integer (g_string_append (out, ",\"y\":"), last->cells.y);
    }
  for (guint i = 0; i < details->gains->len; i++)
    {
      const KeepJournalGain *gain = &g_array_index (details->gains, KeepJournalGain, i);

      append_text (out, i == 0 ? ",\"gains\":{" : ",", gain->item);
      append_number (g_string_append_c (out, ':'), gain->count);
    }
  g_string_append (out, details->gains->len > 0 ? "}" : "");
}

static void
append_fields (GString *out, const KeepJournalDetails *details)
{
  guint n = 0;

  g_string_append (out, ",\"fields\":[");
  for (guint i = 0; i < details->steps->len; i++)
    {
      const KeepPatchStep *step = &g_array_index (details->steps, KeepPatchStep, i);

      if (keep_journal_details_hide_step (details, step))
        continue;
      append_text (out, n++ > 0 ? ",{\"pointer\":" : "{\"pointer\":", step->pointer);
      append_taken (out, ",\"before\":", keep_patch_step_dup_shown (step, KEEP_BEFORE));
      append_taken (out, ",\"after\":", keep_patch_step_dup_shown (step, KEEP_AFTER));
      g_string_append_c (out, '}');
    }
  g_string_append_c (out, ']');
}

/* An object, or one for each of a row's cells, the newest first, with @separator between them. It
 * is not for a gap. */
void
keep_log_match_append_json (const KeepLogMatch *self, const char *separator, GString *out)
{
  const KeepJournalEntry *entry = self->entry;

  if (entry->type == KEEP_JOURNAL_CELLS)
    {
      append_cells (out, entry, separator);
      return;
    }
  append_integer (g_string_append (out, "{\"seq\":"), (gint64) entry->seq);
  append_origin (out, entry);
  if ((entry->type & KEEP_JOURNAL_RECORDS) == 0)
    g_string_append (out, ",\"type\":\"header\"");
  else
    append_record (g_string_append (out, entry->type == KEEP_JOURNAL_MOVE ? ",\"type\":\"move\""
                                                                          : ",\"type\":\"record\""),
                   self->details);
  if (self->rise > 0)
    append_number (g_string_append (out, ",\"rose\":"), self->rise);
  append_fields (out, self->details);
  g_string_append_c (out, '}');
}
